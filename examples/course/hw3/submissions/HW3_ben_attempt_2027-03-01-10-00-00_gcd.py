a, b = map(int, input().split())
print(max([d for d in range(1, min(a, b) + 1) if a % d == b % d == 0], default=0))
