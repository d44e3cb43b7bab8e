max_score: 50
