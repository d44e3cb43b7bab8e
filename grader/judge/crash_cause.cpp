#include "judge/crash_cause.hpp"

#include <csignal>

#include "base/text.hpp"
#include "engine/ending.hpp"

namespace grader::judge {
namespace {

constexpr std::string_view kStandardExceptions = R"(
  ArithmeticError AssertionError AttributeError EOFError FileNotFoundError ImportError
  IndentationError IndexError KeyError LookupError ModuleNotFoundError NameError NotImplementedError
  OSError OverflowError PermissionError RecursionError RuntimeError StopIteration SyntaxError
  TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError ValueError ZeroDivisionError

  ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException ClassCastException
  ConcurrentModificationException EmptyStackException ExceptionInInitializerError
  FileNotFoundException IOException IllegalArgumentException IllegalFormatConversionException
  IllegalStateException IndexOutOfBoundsException InputMismatchException
  MissingFormatArgumentException NegativeArraySizeException NoClassDefFoundError
  NoSuchElementException NoSuchFileException NullPointerException NumberFormatException
  RuntimeException StackOverflowError StringIndexOutOfBoundsException
  UnknownFormatConversionException UnsupportedOperationException

  std::bad_array_new_length std::bad_cast std::bad_function_call std::bad_optional_access
  std::bad_variant_access std::domain_error std::invalid_argument std::length_error std::logic_error
  std::out_of_range std::overflow_error std::range_error std::runtime_error std::system_error)";

// `report` is what the runtime said: "java.lang.NullPointerException: …", "KeyError: 3".
std::string standard_name_in(std::string_view report) {
  static const Strings known = split_words(kStandardExceptions);
  if (report.starts_with("Main method") || report.starts_with("Could not find or load main class"))
    return "its main method could not start; it must be `public static void main(String[] args)`";
  auto name = report.substr(0, report.find_first_of(" ;"));
  if (name.ends_with(':')) name.remove_suffix(1);
  if (name.starts_with("java.")) name.remove_prefix(name.rfind('.') + 1);
  if (contains(known, name)) return "uncaught " + std::string(name);
  return contains(report, "Assertion ") ? "an assertion failed" : "";
}

}  // namespace

std::string standard_cause_of(const TestResult& test) {
  if (test.verdict == Verdict::CompileError) return kFailsHiddenFile;
  if (test.verdict != Verdict::RuntimeError) return {};
  // A stored run has only its message: how it ended and then, after a colon, what its runtime said.
  const std::string_view message = test.message;
  const auto cause_after = [&](std::size_t ending, const std::string& otherwise) {
    const auto rest = message.substr(std::min(ending, message.size()));
    const auto name = rest.starts_with(": ") ? standard_name_in(rest.substr(2)) : "";
    return name.empty() ? otherwise : name;
  };
  for (const int signal : {SIGSEGV, SIGFPE, SIGABRT, SIGBUS, SIGILL, SIGTRAP}) {
    const auto ending = engine::describe_ending({.signal = signal}, {});
    if (message.starts_with(ending)) return cause_after(ending.size(), ending);
  }
  if (message.starts_with("exit status"))
    return cause_after(message.find(':'),
                       "it exited with a non-zero status; a program must exit with 0");
  if (message.starts_with("a thread died"))
    return cause_after(message.find(':'), "a thread died of an exception");
  return {};
}

}  // namespace grader::judge
