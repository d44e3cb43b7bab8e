// What is the same for everyone: the pages' style and script, and KaTeX.
#include "base/host.hpp"
#include "page_assets.hpp"
#include "server/web/replies.hpp"
#include "site_assets.hpp"

namespace grader::server {
namespace {

constexpr const char* kStyleType = "text/css; charset=utf-8";
constexpr const char* kScriptType = "text/javascript; charset=utf-8";

Response cached(Response response) {
  response.headers["Cache-Control"] = "max-age=600";
  return response;
}

// The tarball has a copy of its own.
fs::path katex_folder() {
  const auto own = executable_folder().parent_path() / "share/grader/katex";
  return is_folder(own) ? own : kSystemKatex;
}

}  // namespace

Response site_asset(const Visit& visit) {
  if (visit.name == "site.css")
    return cached({200, course::kPageStyle + kSiteAssets.at(visit.name), kStyleType});
  if (visit.name == "site.js") return cached({200, kSiteAssets.at(visit.name), kScriptType});
  if (visit.name == "icon.svg") return cached({200, kSiteAssets.at(visit.name), "image/svg+xml"});
  refuse_as_missing();
}

Response katex_file(const Visit& visit) {
  if (!contains({"katex.min.js", "katex.min.css"}, visit.name)) refuse_as_missing();
  return cached(file_reply(katex_folder() / visit.name,
                           visit.name.ends_with(".js") ? kScriptType : kStyleType));
}

Response katex_font(const Visit& visit) {
  if (!visit.name.starts_with("KaTeX_") || !visit.name.ends_with(".woff2")) refuse_as_missing();
  return cached(file_reply(katex_folder() / "fonts" / visit.name, "font/woff2"));
}

}  // namespace grader::server
