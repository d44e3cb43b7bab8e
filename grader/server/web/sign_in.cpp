// A personal link becomes a cookie, and is then gone from the address bar.
#include <fmt/format.h>

#include "base/hash.hpp"
#include "server/tokens.hpp"
#include "server/web/replies.hpp"

namespace grader::server {
namespace {

// It lasts until the browser is closed, since computers in a lab are shared.
Response home_with_cookie(const Site& site, const std::string& session) {
  auto response = redirect("/");
  response.headers["Set-Cookie"] = fmt::format(
      "{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", session_cookie_name(site), session,
      site.url.starts_with("https:") ? "; Secure" : "", session.empty() ? "; Max-Age=0" : "");
  return response;
}

const Person& owner_of_link(const Visit& visit) {
  const auto id = visit.site.database.person_with(session_of(visit.name));
  const Person* owner = id ? visit.course->person(*id) : nullptr;
  if (owner == nullptr)
    throw Refusal(401,
                  "this link is incomplete or has been replaced; ask your teacher for a new one");
  return *owner;
}

}  // namespace

// Cookies are shared between a host's ports, so each server has its own.
std::string session_cookie_name(const Site& site) {
  return (site.url.starts_with("https:") ? "__Host-grader-" : "grader-") +
         sha256(site.url).substr(0, 8);
}

Response open_link(const Visit& visit) {
  const Person& owner = owner_of_link(visit);
  // Otherwise a classmate's page could swap accounts unnoticed, and be sent the next solution.
  if (visit.user != nullptr && visit.user != &owner &&
      visit.request.header("sec-fetch-site").ends_with("-site"))
    return page(visit, "switch", "Change account", Fields().set("other", owner.student.name));
  return home_with_cookie(visit.site, session_of(visit.name));
}

Response confirm_link(const Visit& visit) {
  owner_of_link(visit);
  return home_with_cookie(visit.site, session_of(visit.name));
}

Response sign_out(const Visit& visit) { return home_with_cookie(visit.site, ""); }

}  // namespace grader::server
