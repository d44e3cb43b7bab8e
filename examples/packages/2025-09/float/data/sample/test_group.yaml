output_validator_args: [float_tolerance, "{{tolerance}}"]
