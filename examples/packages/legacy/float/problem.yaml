name: Quotient
validator_flags: float_tolerance 1e-4
