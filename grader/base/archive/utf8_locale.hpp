// libarchive converts names to and from the thread's locale, and loses those that do not fit it.
#pragma once

#include <clocale>

namespace grader {

// Makes this thread's character set UTF-8 while it lives. Other threads are not affected.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(::uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  // Null where the host has none, for which `uselocale` changes nothing.
  static locale_t utf8() {
    static const auto kLocale = [] {
      auto* found = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
      return found != nullptr ? found : ::newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nullptr);
    }();
    return kLocale;
  }

  locale_t previous_;
};

}  // namespace grader
