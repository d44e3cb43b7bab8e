max_score: 15
