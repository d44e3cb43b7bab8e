#include "server/warm_up.hpp"

#include "problem/inclusion.hpp"

namespace grader::server {

void warm_up(const std::stop_token& stop, engine::Engine& engine,
             const std::shared_ptr<const Course>& course) {
  const engine::Language* cpp = engine.languages().of_file("main.cpp");
  for (const auto& assignment : course->assignments) {
    for (const auto& served : assignment->problems) {
      try {
        const auto& problem = served->prepared(engine).spec();
        if (cpp == nullptr ||
            !problem::refusal_of_language(problem, *cpp, engine.languages()).empty())
          continue;
        engine::Job job(
            engine, {.priority = engine::Priority::Background, .stop = stop, .has_share = true});
        const auto source = problem::with_included_files(
            job, problem, engine::source_from_text(*cpp, "#include <bits/stdc++.h>\n"));
        if (const auto request = engine.compiler().header_request_of(source, {}))
          engine.compiler().headers().build_whole(*request, job.sandbox());
      } catch (const std::runtime_error&) {  // a submission will meet it again, and report it
      } catch (const std::exception&) {      // the server is stopping
        return;
      }
    }
  }
}

}  // namespace grader::server
