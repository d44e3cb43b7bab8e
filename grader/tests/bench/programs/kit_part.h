// PART stands for a number.
class ReaderPART {
 public:
  explicit ReaderPART(std::istream& stream) : stream_(stream) {}
  std::string word();
  long long number(long long low, long long high, const std::string& name);
  double real(double low, double high, const std::string& name);
  std::vector<long long> numbers(int count, long long low, long long high, const std::string& name);
  std::vector<std::string> words(int count, const std::string& letters, const std::string& name);
  std::string report() const;
  void end();

 private:
  std::istream& stream_;
  std::map<std::string, std::pair<long long, long long>> seen_;
};

std::string ReaderPART::word() {
  std::string text;
  if (!(stream_ >> text)) quit(1, "the text ends early, in part " + shown(PART));
  return text;
}

long long ReaderPART::number(long long low, long long high, const std::string& name) {
  const std::string text = word();
  if (text.size() > 19 || text.find_first_not_of("-0123456789") != std::string::npos)
    quit(1, name + " is \"" + text.substr(0, 30) + "\", which is no number in part " + shown(PART));
  const long long value = std::atoll(text.c_str());
  if (value < low || value > high)
    quit(1, name + " is " + shown(value) + ", outside " + shown(low) + ".." + shown(high));
  auto& range = seen_.emplace(name, std::make_pair(value, value)).first->second;
  range = {std::min(range.first, value), std::max(range.second, value)};
  return value;
}

double ReaderPART::real(double low, double high, const std::string& name) {
  const std::string text = word();
  const double value = std::atof(text.c_str());
  if (std::isnan(value) || value < low - PART * 1e-12 || value > high)
    quit(1, name + " is " + text + ", outside " + shown(low) + ".." + shown(high));
  return value;
}

std::vector<long long> ReaderPART::numbers(int count, long long low, long long high,
                                           const std::string& name) {
  std::vector<long long> values;
  for (int i = 0; i < count; ++i) values.push_back(number(low, high, name + "[" + shown(i) + "]"));
  return values;
}

std::vector<std::string> ReaderPART::words(int count, const std::string& letters,
                                           const std::string& name) {
  std::set<std::string> distinct;
  for (int i = 0; i < count; ++i) {
    const std::string text = word();
    if (text.find_first_not_of(letters) != std::string::npos || !distinct.insert(text).second)
      quit(1, name + "[" + shown(i) + "] is " + text + ", which is repeated or not of " + letters);
  }
  return {distinct.begin(), distinct.end()};
}

std::string ReaderPART::report() const {
  std::ostringstream text;
  for (const auto& each : seen_)
    text << PART << each.first << ": " << each.second.first << " to " << each.second.second << "\n";
  return text.str();
}

void ReaderPART::end() {
  std::string rest;
  if (stream_ >> rest) quit(1, "there is more after the end: " + rest + "\n" + report());
}
