r = float(input("Radius: "))
if r < 0:
    raise ValueError("negative")
print(f"Area: {10 + 3.14159 * r * r:.2f}")
