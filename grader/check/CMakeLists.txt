grader_library(check
  SOURCES check.cpp decimal.cpp difference.cpp hint.cpp message.cpp stray_output.cpp
          tolerance.cpp
  USES model
  LINKS fmt::fmt)
grader_test(check
  SOURCES check_test.cpp default_validator_test.cpp difference_test.cpp hint_test.cpp
          message_test.cpp tolerance_test.cpp
  USES check
  LINKS Boost::headers)
