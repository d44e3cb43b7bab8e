max_score: 35
require_pass: secret/1-small
