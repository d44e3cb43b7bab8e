import math

r = int(input())
print(f"{math.pi * r * r:.6f}")
print(f"{2 * r * r:.6f}")
