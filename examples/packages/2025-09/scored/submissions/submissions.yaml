wrong_answer/narrow.c:
  score: 15
