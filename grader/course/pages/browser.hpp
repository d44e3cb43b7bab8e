// A headless Chromium for tests. It is driven through its DevTools protocol, over a
// pipe, so that keys, clicks and the screen's width are real ones.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/process.hpp"
#include "base/temp_folder.hpp"

namespace grader::course {

class Browser {
 public:
  static std::optional<fs::path> find() {
    for (const auto* name : {"chromium", "google-chrome"}) {
      for (const auto& file : executables_named(name)) {
        if (!is_within(file, "/snap")) return file;  // a snap cannot read the temporary folder
      }
    }
    return std::nullopt;
  }

  // Throws JudgeError if it cannot start, as does each call that fails.
  explicit Browser(const fs::path& chromium) {
    auto [ours, theirs] = make_socket_pair(SOCK_STREAM);
    channel_ = std::move(ours);
    auto arguments = split_words(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --disable-dev-shm-usage "
        "--remote-debugging-pipe");
    if (::geteuid() == 0) arguments.emplace_back("--no-sandbox");
    arguments.push_back("--user-data-dir=" + profile_.path().string());
    arguments.insert(arguments.begin(),
                     {"-c", R"(exec "$0" "$@" 3<&0 4>&1 >/dev/null 2>&1)", chromium});
    process_.emplace("/bin/sh", arguments, theirs.get(), false);
    theirs.reset();
    const auto tab = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
    session_ =
        call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).at("sessionId");
    call("Page.enable", nlohmann::json::object());
  }
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  // It ends when the pipe does, and only then stops writing to its profile.
  ~Browser() {
    ::shutdown(channel_.get(), SHUT_WR);
    if (wait_readable(channel_.get(), kPatience)) process_->wait();
  }

  void open(const fs::path& page, int width) { visit("file://" + page.string(), width); }

  void visit(const std::string& url, int width) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", 844}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Page.navigate", {{"url", url}});
    evaluate(
        "new Promise((done) => document.readyState === 'complete' ? done() : "
        "addEventListener('load', () => done()))");
  }

  // The value as text. A promise is awaited.
  std::string evaluate(const std::string& script) {
    const auto reply =
        call("Runtime.evaluate",
             {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}});
    if (reply.contains("exceptionDetails")) throw JudgeError(reply.dump());
    const auto value = reply.at("result").value("value", nlohmann::json());
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  void press(const std::string& key, int code) {
    for (const char* type : {"rawKeyDown", "keyUp"}) {
      call("Input.dispatchKeyEvent",
           {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}});
    }
  }

  // `point` is a script that gives [x, y].
  void click(const std::string& point) {
    const auto at = nlohmann::json::parse(evaluate(point));
    for (const char* type : {"mousePressed", "mouseReleased"}) {
      call("Input.dispatchMouseEvent",
           {{"type", type}, {"x", at[0]}, {"y", at[1]}, {"button", "left"}, {"clickCount", 1}});
    }
  }

  // Messages are JSON, each ended by a zero byte. Those without our id are events.
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters) {
    nlohmann::json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    const auto bytes = request.dump() + '\0';
    if (::send(channel_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) throw_errno(method);
    for (;;) {
      const auto reply = nlohmann::json::parse(receive());
      if (reply.value("id", 0) != last_id_) continue;
      if (reply.contains("error")) throw JudgeError(method + ": " + reply.dump());
      return reply.at("result");
    }
  }

 private:
  static constexpr Duration kPatience = std::chrono::seconds(120);

  std::string receive() {
    while (unread_.find('\0') == std::string::npos) {
      std::array<char, 4096> block{};
      const auto got = wait_readable(channel_.get(), kPatience)
                           ? ::read(channel_.get(), block.data(), block.size())
                           : 0;
      if (got <= 0) throw JudgeError("the browser does not answer");
      unread_.append(block.data(), got);
    }
    auto message = unread_.substr(0, unread_.find('\0'));
    unread_.erase(0, message.size() + 1);
    return message;
  }

  TempFolder profile_;
  Fd channel_;
  std::optional<Process> process_;
  std::string session_, unread_;
  int last_id_ = 0;
};

}  // namespace grader::course
