#include "server/catalogue.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/warning.hpp"

namespace grader::server {
namespace {

course::AssignmentFile rules_in(const std::string& name) {
  if (!is_taken(name))
    throw InputError(name + " does not exist", "name an assignment's file" + suggest_path(name));
  auto file = course::load_assignment(name);
  if (!file) {
    throw InputError(name + " is no assignment",
                     "make a file such as hw1.yaml, with the line `problems: {castle: 100}`");
  }
  file->require_fit_for_server();
  return std::move(*file);
}

course::AssignmentFile practice_rules(const Strings& problems) {
  return {.problems = problems,
          .scheme = {"Practice", std::vector<double>(problems.size(), 100)},
          .max_attempts = kNoLimit,
          .max_examples = kNoLimit,
          .takes_best = true};
}

void find_extensions(ServedAssignment& assignment, const Course& course) {
  const auto people = course.students();
  assignment.extensions.clear();
  for (const auto& [place, span] : assignment.file.extensions_of(course::students_of(people)))
    assignment.extensions[people[place]->id] = span;
}

}  // namespace

course::UnixTime unix_now() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

course::WallTime ServedAssignment::listed_extension(Id person) const {
  return extensions.contains(person) ? extensions.at(person) : 0;
}

bool ServedAssignment::is_open(course::UnixTime now) const {
  return !file.opens || course::wall_time_of(now, file.timezone) >= *file.opens;
}

std::optional<std::size_t> ServedAssignment::problem_called(const std::string& name) const {
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (problems[i]->id == name || problems[i]->spec.name == name) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> ServedAssignment::problem_of(const Entry& entry) const {
  const auto found = problem_called(entry.problem);
  return found && problems[*found]->spec.name == entry.problem ? found : std::nullopt;
}

const Person* Course::person(Id id) const {
  const auto found = std::ranges::find(people, id, &Person::id);
  return found != people.end() ? &*found : nullptr;
}

const ServedAssignment* Course::assignment(const std::string& id) const {
  const auto found = std::ranges::find(assignments, id, &ServedAssignment::id);
  return found != assignments.end() ? found->get() : nullptr;
}

std::vector<const Person*> Course::students() const {
  std::vector<const Person*> found;
  for (const auto& person : people) {
    if (!person.is_staff) found.push_back(&person);
  }
  return found;
}

Catalogue::Catalogue(CourseFiles files)
    : sources_(std::move(files)), files_([] { return std::vector<fs::path>(); }) {
  files_.add(sources_.roster);
  Course course{load_people()};
  for (const auto& name : sources_.assignments.empty() ? Strings{""} : sources_.assignments) {
    files_.add(name);
    auto assignment = load(name, course, nullptr);
    if (course.assignment(assignment->id) != nullptr)
      throw InputError("two assignments are called " + quote(assignment->id), "rename one file");
    course.assignments.push_back(std::move(assignment));
  }
  publish(course);
}

std::vector<Person> Catalogue::load_people() const {
  if (!sources_.roster.empty()) return read_roster(sources_.roster, sources_.encoding);
  std::vector<Person> people{{{"(local)", "You"}}};
  if (!sources_.assignments.empty()) people.push_back(kDefaultStaff);
  return people;
}

std::shared_ptr<ServedAssignment> Catalogue::load(const std::string& name, const Course& course,
                                                  const ServedAssignment* last) const {
  auto assignment = std::make_shared<ServedAssignment>(
      name.empty() ? ServedAssignment{"practice", practice_rules(sources_.practice)}
                   : ServedAssignment{fs::path(name).stem(), rules_in(name)});
  if (sources_.roster.empty()) assignment->file.extensions.clear();
  find_extensions(*assignment, course);
  auto& encoding = assignment->intake.encoding = sources_.encoding;
  for (const auto& given : assignment->file.problems) {
    std::shared_ptr<ServedProblem> problem;
    for (std::size_t i = 0; last != nullptr && i < last->problems.size(); ++i) {
      if (last->problems[i]->given == given && !edited_.contains(last->problems[i]))
        problem = last->problems[i];
    }
    if (!problem) problem = std::make_shared<ServedProblem>(given, sources_.load_problem(given));
    if (assignment->problem_called(problem->id) || assignment->problem_called(problem->spec.name))
      throw InputError(name + ": two of the problems are called " + quote(problem->id),
                       "list each once, and give folders of tests different names");
    if (encoding.empty() && !problem->spec.encoding.is_assumed)
      encoding = problem->spec.encoding.name;
    assignment->intake.add(problem->spec);
    assignment->problems.push_back(std::move(problem));
  }
  return assignment;
}

void Catalogue::enrol(Database& database, Delivery deliver) {
  database_ = &database;
  deliver_ = std::move(deliver);
  Course course = *current();
  database.enrol(course.people, deliver_);
  for (auto& assignment : course.assignments) {
    auto with_ids = std::make_shared<ServedAssignment>(*assignment);
    find_extensions(*with_ids, course);
    assignment = std::move(with_ids);
  }
  publish(course);
}

std::shared_ptr<const Course> Catalogue::current() const {
  const std::lock_guard lock(mutex_);
  return course_;
}

void Catalogue::wait_until_current() const {
  std::unique_lock lock(mutex_);
  looked_.wait_for(lock, std::chrono::minutes(1), [&, now = Clock::now()] {
    return current_at_ > now || interrupting_signal() != 0;
  });
}

void Catalogue::publish(const Course& course) {
  const std::lock_guard lock(mutex_);
  course_ = std::make_shared<Course>(course);
}

bool Catalogue::refresh(engine::Engine& engine) {
  // What fixes a fault may be a file that the last good version does not know.
  constexpr Duration kRetryTime = std::chrono::seconds(5);
  const auto course = current();
  const auto start = Clock::now();
  bool is_changing = files_.refresh();
  for (const auto& assignment : course->assignments) {
    for (const auto& problem : assignment->problems) {
      if (!problem->has_changed()) continue;
      edited_.insert(problem);
      is_changing = true;
    }
  }
  const bool was_edited = std::exchange(is_due_, is_changing);
  if (!is_changing && !was_edited) {
    const std::lock_guard lock(mutex_);
    current_at_ = start;
    looked_.notify_all();
  }
  if (is_changing || (!was_edited && (course->faults.empty() || since(loaded_) < kRetryTime)))
    return false;
  reload(engine);
  loaded_ = Clock::now();
  return was_edited || current()->faults != course->faults;
}

void Catalogue::reload(engine::Engine& engine) {
  Course course = *current();
  Strings faults;
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
      publish(course);
    } catch (const std::runtime_error& error) {
      faults.emplace_back(error.what());
      if (!contains(course.faults, faults.back()))
        warn(faults.back(), "until then, the last good version is used");
    }
  };
  attempt([&] {
    auto people = load_people();
    database_->enrol(people, deliver_);
    course.people = std::move(people);
  });
  for (std::size_t i = 0; i < course.assignments.size(); ++i) {
    attempt([&] {
      const auto last = course.assignments[i];
      auto fresh =
          load(sources_.assignments.empty() ? "" : sources_.assignments[i], course, last.get());
      for (const auto& problem : fresh->problems) problem->prepared(engine);
      for (const auto& problem : last->problems) edited_.erase(problem);
      course.assignments[i] = std::move(fresh);
    });
  }
  course.faults = std::move(faults);
  publish(course);
}

}  // namespace grader::server
