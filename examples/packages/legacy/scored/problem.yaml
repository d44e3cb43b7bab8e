name: Product
type: scoring
