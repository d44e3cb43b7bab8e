name: Guess
validation: custom interactive
