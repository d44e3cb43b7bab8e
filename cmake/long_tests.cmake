# CTest reads this for each test program, with its tests in `tests`. Those that take over about 5 s
# start first, so that none is left running alone at the end. The numbers are only ranks: the test
# that waits for 30 s starts beside one that keeps every core busy.
function(start_early rank pattern)
  list(FILTER tests INCLUDE REGEX "${pattern}")
  foreach(test IN LISTS tests)
    set_tests_properties("${test}" PROPERTIES COST ${rank})
  endforeach()
endfunction()

start_early(100 "^(Stress|Explain|OwnTools|Agreement)\\.|/(Bundled|CostlyCompilers|Shrinking)\\.")
start_early(100 "TooManyTests|ATrickling|Docs/Guide|ChangeNoVerdict")
start_early(200 "AShortAudit.*/tetromino|AReferenceThatHangs|ALowLimitOnProcesses")
