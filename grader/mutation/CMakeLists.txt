grader_library(mutation
  SOURCES choice.cpp code.cpp edits.cpp fix.cpp survivors.cpp hunt.cpp inert.cpp mutant.cpp
          mutation.cpp number_edits.cpp supply.cpp tokens.cpp
  USES stress)
grader_test(mutation SOURCES edits_test.cpp USES mutation)
