problem_format_version: 2025-09
uuid: 6f1c2a90-3b7e-4d55-9a10-000000000005
name: Product
type: scoring
limits:
  time_limit: 1
