#include "problem/sites.hpp"

#include <map>

#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "problem/naming.hpp"

namespace grader::problem {
namespace {

// Each line is one site. The first name is the usual one.
constexpr std::string_view kSites = R"(boj baekjoon baekjoononlinejudge acmicpc 백준
yosupo librarychecker
aoj aizu uaizu
acwing
adventofcode aoc
algospot 알고스팟
atcoder
beecrowd
codeforces cf
codetree 코드트리
codewars
csacademy
exercism
geeksforgeeks gfg
goorm 구름
hackerearth
infoarena
kilonova
lintcode
nowcoder 牛客
paiza
pbinfo
softeer 소프티어
szkopul
tlx
toph
codechef
codeup 코드업
cses
dmoj
eolymp
projecteuler
hackerrank
hdu hdoj
jungol 정올
kattis
koi
leetcode 리트코드
lightoj
loj libreoj
luogu 洛谷
poj
programmers 프로그래머스
spoj
swea swexpert swexpertacademy
timus
topcoder
uoj
usaco
uva
yukicoder
zoj)";

}  // namespace

std::string site_named(std::string_view folder) {
  static const auto usual_names = [] {
    std::map<std::string, std::string> names;
    for (const auto line : split_lines(kSites)) {
      const auto words = split_words(line);
      for (const auto& word : words) names[word] = words.front();
    }
    return names;
  }();
  // "AtCoder Beginner Contest" and "sw_expert" start with a name too.
  std::string start;
  for (const auto& word : words_of_name(folder)) {
    if (const auto found = usual_names.find(start += word); found != usual_names.end())
      return found->second;
  }
  return {};
}

bool looks_like_site(std::string_view folder) {
  static const Pattern named(
      "^[a-z]{1,8}[-_ ]?oj$|[a-z][-_ ]?judge$|[a-z0-9]\\.(com|org|net|edu|[a-z][a-z])$");
  const auto name = lower(folder);
  return named.find(name) && !name.starts_with("online") && !name.ends_with("proj") &&
         !name.ends_with(".py") && !name.ends_with(".cc");
}

std::optional<Address> address_of_url(std::string_view text) {
  static const Pattern parts(
      "^(https?://)?(www\\.)?([a-z0-9-]+(\\.[a-z0-9-]+)+)(:[0-9]+)?(/[^?# ]*)(\\?[^# ]*)?");
  static const Pattern id_in_query("[?&](id|pid|num|problem|cpid)=([^&]+)");
  const auto found = parts.find(fold_name(trim(cut(text, 2000))));
  if (!found) return std::nullopt;
  const std::string& host = (*found)[3];
  std::string path = (*found)[6];
  while (path.ends_with('/')) path.pop_back();
  Address address{.id = path.substr(path.rfind('/') + 1), .url = host + path};
  if (const auto query = id_in_query.find((*found)[7]))
    address.url += "?" + (address.id = query->back());
  for (const auto& label : split_words(replace_all(host, ".", " "))) {
    if (address.site.empty()) address.site = site_named(label);
  }
  if (host == "testcase.ac" && !contains(path, "/koi/")) address.site = kOwnSite;
  if (address.site.empty() && (*found)[1].empty()) return std::nullopt;
  if (address.site.empty()) address.site = host;
  return address;
}

}  // namespace grader::problem
