#include <fmt/format.h>

#include "base/host.hpp"
#include "base/interrupt.hpp"
#include "base/warning.hpp"
#include "cli/command_json.hpp"
#include "cli/served.hpp"
#include "cli/served/endpoint.hpp"
#include "course/gradebook/student_finder.hpp"
#include "server/data_folder.hpp"
#include "server/warm_up.hpp"
#include "server/web/site.hpp"

namespace grader::cli {
namespace {

fs::path data_folder_in(const Arguments& arguments) {
  if (arguments.has("--data") && !arguments.at("--data").empty()) return arguments.at("--data");
  const auto usual = user_folder("XDG_DATA_HOME", ".local/share");
  if (arguments.has("--roster") || arguments.has("--backup") || usual.empty())
    throw InputError("--data is missing", "name a folder for the submissions, as in --data course");
  return usual / "serve";
}

server::CourseFiles course_files_in(Session& session) {
  const auto& arguments = session.arguments;
  session.ignore_settings();
  server::CourseFiles files{
      .roster = arguments.has("--roster") ? arguments.at("--roster") : "",
      .encoding = session.named_encoding(),
      .load_problem = [&session](const std::string& name) { return session.problem(name); }};
  if (arguments.has("--roster") && (files.roster.empty() || !arguments.has("ASSIGNMENT")))
    throw InputError("a class needs both an assignment and a roster",
                     "for example: grader serve hw3.yaml --roster roster.csv --data course");
  if (arguments.has("ASSIGNMENT")) {
    files.assignments = arguments.all("ASSIGNMENT");
  } else {
    for (const auto& problem : session.workspace().problems())
      files.practice.push_back(problem.name);
  }
  // Problems that are added later will most likely lie beside their assignment.
  for (const auto& name : files.assignments) session.keep_secret(real_path(name).parent_path());
  for (const char* flag : {"--roster", "--tls-key"}) {
    if (arguments.has(flag)) session.keep_secret(arguments.at(flag));
  }
  return files;
}

ExitCode back_up(Session& session, const fs::path& data) {
  const auto& copy = session.arguments.at("--backup");
  server::Database::back_up(data / server::Database::kFileName, copy);
  session.print(session.json ? event_json("backup", {{"file", copy}})
                             : "Wrote " + printable(copy) + "\n");
  return kSuccess;
}

// For staff who have lost their own. It works beside a running server.
ExitCode print_new_link(Session& session, const fs::path& data, const std::string& url) {
  const auto& arguments = session.arguments;
  if (!arguments.has("--roster") || !is_file(data / server::Database::kFileName))
    throw InputError("--new-link needs the --roster and --data that the server was started with");
  const auto people = server::read_roster(arguments.at("--roster"), session.named_encoding());
  const course::StudentFinder finder(course::students_of(people));
  std::vector one{people[finder.find(arguments.at("--new-link"), "", "--new-link")]};
  server::Database database(data / server::Database::kFileName);
  database.enrol(one, [](const auto& /*tokens*/) {});
  const auto link = server::link_for(url, database.replace_token(one.front().id));
  session.print(session.json ? event_json("replaced", {{"link", link}}) : link + "\n");
  return kSuccess;
}

void require_isolation(Session& session) {
  if (session.options().isolation == engine::Isolation::None)
    throw InputError("with --isolation none, a student's program could read every test and mark",
                     "leave that flag out");
  if (session.job().engine().setup().shows_file_sizes())
    warn("on this host a program can learn the size of an answer file",
         "serve where `grader doctor` finds that namespaces work");
}

// With a roster, no token is printed, since a service's output goes to a log.
void announce(Session& session, const server::Site& site, const server::DataFolder& folder) {
  std::map<std::string, std::string> facts{{"url", site.url}, {"data", folder.path()}};
  auto text = "Serving on " + site.url + "\n";
  if (session.arguments.has("--roster")) {
    text += "New people's links are in " +
            printable((folder.path() / server::DataFolder::kLinks).native()) +
            ". Send each their own, and then delete that file.\n";
  } else {
    for (const auto& person : site.catalogue.current()->people) {
      const auto link = server::link_for(site.url, site.database.replace_token(person.id));
      facts[person.is_staff ? "staff_link" : "link"] = link;
      text += (person.is_staff ? "As staff: " : "Open ") + link + "\n";
    }
  }
  session.print(session.json ? event_json("serving", facts) : text + "Ctrl-C stops.\n");
}

}  // namespace

ExitCode run_serve(Session& session) {
  const auto& arguments = session.arguments;
  const bool has_class = arguments.has("--roster");
  const auto data = data_folder_in(arguments);
  if (arguments.has("--backup")) return back_up(session, data);
  Endpoint endpoint(arguments);
  if (arguments.has("--new-link")) return print_new_link(session, data, endpoint.url());
  session.keep_secret(data);
  server::Catalogue catalogue(course_files_in(session));
  const server::DataFolder folder(data);
  server::Database database(data / server::Database::kFileName);
  auto sockets = endpoint.listen(!has_class && !arguments.has("--listen"));
  engine::Engine& engine = session.job().engine();
  if (has_class) {
    require_isolation(session);
    // A fault in a problem shows now, and not as a student's judge error.
    for (const auto& assignment : catalogue.current()->assignments) {
      for (const auto& problem : assignment->problems) problem->prepared(engine);
    }
  }
  catalogue.enrol(database, [&](const server::Database::NewTokens& tokens) {
    if (has_class) folder.export_links(tokens, endpoint.url());
  });

  server::Judging judging(engine, database, catalogue, data / "runs.sqlite");
  server::Site site{engine,
                    database,
                    catalogue,
                    judging,
                    data / server::Database::kFileName,
                    endpoint.url(),
                    !endpoint.tls.key.empty()};
  const server::HttpServer http(std::move(sockets), server::routes_of(site), endpoint.tls);
  announce(session, site, folder);
  const std::jthread warming(server::warm_up, std::ref(engine), catalogue.current());
  while (true) {
    wait_readable(-1, std::chrono::milliseconds(300));
    try {
      judging.resume(catalogue.refresh(engine));
    } catch (const std::runtime_error& error) {
      warn(error.what());
    }
  }
}

}  // namespace grader::cli
