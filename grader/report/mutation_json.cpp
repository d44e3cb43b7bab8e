#include "report/mutation_json.hpp"

namespace grader::json {
namespace {

Json survivor_fields(const Survivor& survivor) {
  Json fields{{"status", survivor.escape ? "escaped" : "undecided"},
              {"file", survivor.file},
              {"line", survivor.line},
              {"kind", survivor.kind},
              {"before", survivor.before},
              {"after", survivor.after}};
  if (const auto& example = survivor.escape) {
    fields["counterexample"] = {{"input", example->input},
                                {"expected", example->expected.value_or("")},
                                {"output", example->output},
                                {"verdict", code_of(example->run.verdict)},
                                {"message", example->run.message}};
  }
  return fields;
}

Json added_fields(const SavedTest& test) {
  return {{"input", test.input_file}, {"answer", test.answer_file}};
}

}  // namespace

Json mutation_fields(const MutationResult& result) {
  return {{"total", result.total},
          {"caught", result.caught},
          {"escaped", result.escaped},
          {"undecided", result.undecided},
          {"seed", result.seed},
          {"solutions", result.solutions},
          {"survivors", list_of(result.survivors, survivor_fields)},
          {"added", list_of(result.added, added_fields)},
          {"notes", result.notes}};
}

}  // namespace grader::json
