// Who may ask for what. Every request goes through `admit`, and no handler checks permission
// itself.
#include <fmt/format.h>
#include <openssl/crypto.h>

#include <algorithm>

#include "base/warning.hpp"
#include "server/tokens.hpp"
#include "server/web/replies.hpp"
#include "submission/file_names.hpp"

namespace grader::server {
namespace {

enum Access { Anyone, Member, Staff };

// A student reaches only an {assignment} that is open, and only a {submission} of their own.
struct Route {
  std::string_view method, pattern;
  Access access;
  Response (*handle)(const Visit&);
};

// clang-format off
constexpr Route kRoutes[] = {
    {"GET", "/link/{name}", Anyone, open_link},
    {"POST", "/link/{name}", Member, confirm_link},
    {"POST", "/sign-out", Member, sign_out},
    {"GET", "/assets/{name}", Anyone, site_asset},
    {"GET", "/katex/{name}", Anyone, katex_file},
    {"GET", "/katex/fonts/{name}", Anyone, katex_font},
    {"GET", "/", Member, home_page},
    {"GET", "/assignments/{assignment}/problems/{problem}", Member, problem_page},
    {"GET", "/assignments/{assignment}/problems/{problem}/files/{name}", Member, statement_file},
    {"GET", "/assignments/{assignment}/problems/{problem}/starter.zip", Member, starter_files},
    {"POST", "/assignments/{assignment}/problems/{problem}/submissions", Member, submit},
    {"POST", "/assignments/{assignment}/problems/{problem}/runs", Member, try_own_input},
    {"GET", "/run", Member, trial_page},
    {"GET", "/submissions/{submission}", Member, submission_page},
    {"GET", "/staff/{assignment}", Staff, class_page},
    {"GET", "/staff/{assignment}/report", Staff, class_report},
    {"GET", "/staff/{assignment}/gradebook.csv", Staff, gradebook_file},
    {"GET", "/staff/{assignment}/submissions.zip", Staff, all_submissions},
    {"POST", "/staff/{assignment}/fill", Staff, filled_gradebook},
    {"POST", "/staff/{assignment}/rejudge", Staff, rejudge},
    {"GET", "/staff/{assignment}/students/{student}", Staff, student_page},
    {"POST", "/staff/{assignment}/students/{student}/review", Staff, save_review},
    {"POST", "/staff/{assignment}/students/{student}/extension", Staff, grant_extension},
    {"POST", "/staff/{assignment}/students/{student}/link", Staff, replace_link},
    {"POST", "/staff/{assignment}/students/{student}/problems/{problem}", Staff, submit},
    {"GET", "/backup.sqlite", Staff, backup_file},
    {"POST", "/api/assignments/{assignment}/problems/{problem}/submissions", Member, submit},
    {"GET", "/api/submissions/{submission}", Member, submission_json},
    {"GET", "/api/assignments/{assignment}/gradebook.csv", Staff, gradebook_file},
    {"GET", "/api/assignments/{assignment}/submissions.zip", Staff, all_submissions},
};
// clang-format on

using Captures = std::map<std::string, std::string>;

std::optional<Captures> match(std::string_view pattern, const Strings& parts) {
  const auto wanted = split_at(pattern, '/');
  if (wanted.size() != parts.size()) return std::nullopt;
  Captures captures;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (wanted[i].starts_with('{')) {
      captures[wanted[i]] = parts[i];
    } else if (wanted[i] != parts[i]) {
      return std::nullopt;
    }
  }
  return captures;
}

// Another site's name can be made to lead here, and it then shows in Host. With TLS, the browser
// has checked the name itself.
void require_our_host(const Visit& visit) {
  const auto host = host_part(visit.request.header("host"));
  const auto& url = visit.site.url;
  if (visit.site.has_tls || host == "localhost" || is_ip_address(host) ||
      host == host_part(url.substr(url.find("//") + 2)))
    return;
  throw Refusal(403,
                "this server does not go by that name; whoever runs it can give it with --url");
}

void identify(Visit& visit) {
  const auto& request = visit.request;
  const auto words = split_words(request.header("authorization"));
  const auto cookie = request.cookies.find(session_cookie_name(visit.site));
  if (words.size() == 2 && lower(words[0]) == "bearer") {
    visit.session = session_of(words[1]);
  } else if (cookie != request.cookies.end() && !visit.is_for_api()) {
    visit.session = cookie->second;
  } else {
    return;
  }
  if (const auto id = visit.site.database.person_with(visit.session))
    visit.user = visit.course->person(*id);
}

Id id_in(const std::string& text) {
  const auto id = parse_integer<Id>(text);
  if (!id) refuse_as_missing();
  return *id;
}

void resolve(Visit& visit, Captures captures) {
  visit.name = captures["{name}"];
  if (captures.contains("{submission}")) {
    const auto entry = visit.site.database.entry(id_in(captures["{submission}"]));
    if (!entry || (entry->person != visit.user->id && !visit.user->is_staff)) refuse_as_missing();
    visit.submission = entry;
    captures.insert({{"{assignment}", entry->assignment},
                     {"{problem}", entry->problem},
                     {"{student}", std::to_string(entry->person)}});
  }
  if (captures.contains("{assignment}")) {
    visit.assignment = visit.course->assignment(captures["{assignment}"]);
    if (visit.assignment == nullptr ||
        (!visit.user->is_staff && !visit.assignment->is_open(visit.arrived)))
      refuse_as_missing();
    if (captures.contains("{problem}")) {
      visit.problem = visit.assignment->problem_called(captures["{problem}"]);
      if (!visit.problem) refuse_as_missing();
    }
  }
  if (captures.contains("{student}")) {
    visit.student = visit.course->person(id_in(captures["{student}"]));
    if (visit.student == nullptr) refuse_as_missing();
  }
}

const Route& admit(Visit& visit) {
  require_our_host(visit);
  identify(visit);
  const auto parts = split_at(visit.request.path, '/');
  const auto method = visit.request.method == "HEAD" ? "GET" : visit.request.method;
  const auto* route = std::ranges::find_if(kRoutes, [&](const Route& each) {
    return each.method == method && match(each.pattern, parts);
  });
  const Access access = route != std::end(kRoutes) ? route->access : Member;
  if (access != Anyone && visit.user == nullptr) {
    throw Refusal(401, visit.is_for_api()
                           ? "send your token in the header `Authorization: Bearer TOKEN`"
                           : "open your personal link to sign in; if it is lost, ask your teacher");
  }
  if (route == std::end(kRoutes)) refuse_as_missing();
  if (access == Staff && !visit.user->is_staff) throw Refusal(403, "this is only for staff");
  resolve(visit, match(route->pattern, parts).value_or(Captures()));
  return *route;
}

// A browser sends our cookie with a form from another site too, but never a bearer token.
void require_our_form(const Visit& visit) {
  if (lower(visit.request.header("authorization")).starts_with("bearer ")) return;
  const auto given = visit.request.field("csrf");
  const auto wanted = csrf_token_of(visit.session);
  if (given.size() != wanted.size() ||
      ::CRYPTO_memcmp(given.data(), wanted.data(), given.size()) != 0)
    throw Refusal(403, "this form is from another site or an earlier sign-in; load the page again");
}

void require_moderation(const Visit& visit) {
  const auto& request = visit.request;
  if (request.header("sec-fetch-site") == "cross-site")
    throw Refusal(403, "this form is from another site");
  const Bytes size = request.headers.contains("transfer-encoding")
                         ? kLargestUpload
                         : std::min(request.declared_size(), kLargestUpload);
  if (!visit.site.posts.spend(visit.user->id, 1 + static_cast<std::int64_t>(size.count >> 20)))
    throw Refusal(429, "you are sending too much too quickly; wait ten seconds, and try again");
}

Response with_safe_headers(Response response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"Referrer-Policy", "no-referrer"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  if (response.status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (response.status == 429) response.headers["Retry-After"] = "10";
  return response;
}

std::optional<Response> guarded(Site& site, const Request& request,
                                const std::function<std::optional<Response>(Visit&)>& work) {
  Visit visit{site, request};
  const auto refusal = [&](unsigned status, const std::string& why) {
    return with_safe_headers(error_reply(visit, status, why));
  };
  try {
    auto response = work(visit);
    return response ? std::optional(with_safe_headers(std::move(*response))) : std::nullopt;
  } catch (const Refusal& error) {
    return refusal(error.status, error.what());
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const std::runtime_error& error) {
    // The cause may name the host's files, so only the log has it.
    warn(fmt::format("a request failed: {}", error.what()));
    return refusal(request.method == "POST" ? 507 : 500,
                   "the server could not do this, perhaps because its disk is full. Nothing was "
                   "saved, and no attempt was used. Tell your teacher, and try again");
  }
}

}  // namespace

Routes routes_of(Site& site) {
  const auto screen = [&site](const Request& request) -> std::optional<Response> {
    if (request.declared_size().count == 0 && request.method == "GET" &&
        !request.headers.contains("transfer-encoding"))
      return std::nullopt;
    return guarded(site, request, [](Visit& visit) -> std::optional<Response> {
      if (admit(visit).method == "POST") {
        require_moderation(visit);
      } else if (visit.request.declared_size().count > 0 ||
                 visit.request.headers.contains("transfer-encoding")) {
        throw Refusal(400, "only a POST may have a body");
      }
      return std::nullopt;
    });
  };
  const auto answer = [&site](const Request& request) {
    return guarded(site, request,
                   [](Visit& visit) {
                     const Route& route = admit(visit);
                     if (route.method == "POST") require_our_form(visit);
                     return route.handle(visit);
                   })
        .value_or(Response());
  };
  return {kLargestUpload, screen, answer};
}

}  // namespace grader::server
