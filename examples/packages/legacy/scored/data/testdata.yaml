on_reject: continue
grader_flags: ignore_sample
range: 0 50
