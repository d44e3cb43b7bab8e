import math
import sys

r = float(input("Radius? "))
if r < 0:
    sys.exit("negative radius")
print(f"AREA: {math.pi * r * r:.2f} square metres")
