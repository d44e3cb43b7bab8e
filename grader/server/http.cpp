#include "server/http.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <microhttpd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "server/connections.hpp"

namespace grader::server {
namespace {

constexpr unsigned kMostConnections = 1024;
constexpr unsigned kSilentSeconds = 30;
// For a request's headers, which includes waiting for the next request.
constexpr Duration kHeaderTime = std::chrono::seconds(15);
constexpr std::size_t kMostFormParts = 1000;

}  // namespace

struct HttpServer::Service {
  Routes routes{};
  Tls tls{};
  Connections connections{kMostConnections};
  // Last, so that they stop first.
  std::vector<std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)>> daemons{};
};

namespace {

// A request that is being read.
struct Exchange {
  Request request{};
  std::unique_ptr<MHD_PostProcessor, MHD_Result (*)(MHD_PostProcessor*)> form{
      nullptr, ::MHD_destroy_post_processor};
  std::size_t received = 0;
  std::optional<Response> refusal{};  // the rest of the body is then dropped
};

// Enough for a poor mobile connection.
Duration time_to_send(Bytes size) { return std::chrono::seconds(30 + size.count / 16'384); }

int socket_of(MHD_Connection* connection) {
  return ::MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

MHD_Result reply(HttpServer::Service& service, MHD_Connection* connection, Response response) {
  const auto size = response.file ? size_of(*response.file) : Bytes{response.text.size()};
  service.connections.allow(socket_of(connection), time_to_send(size));
  MHD_Response* made = response.file
                           ? ::MHD_create_response_from_fd64(
                                 size.count, ::fcntl(response.file->get(), F_DUPFD_CLOEXEC, 0))
                           : ::MHD_create_response_from_buffer(size.count, response.text.data(),
                                                               MHD_RESPMEM_MUST_COPY);
  if (made == nullptr) return MHD_NO;
  response.headers.insert({{"Content-Type", response.type}, {"X-Content-Type-Options", "nosniff"}});
  for (const auto& [name, value] : response.headers)
    ::MHD_add_response_header(made, name.c_str(), value.c_str());
  const auto result = ::MHD_queue_response(connection, response.status, made);
  ::MHD_destroy_response(made);
  return result;
}

MHD_Result note_value(void* context, MHD_ValueKind kind, const char* name, const char* value) {
  auto& request = *static_cast<Request*>(context);
  if (value == nullptr) return MHD_YES;
  if (kind == MHD_COOKIE_KIND) request.cookies.emplace(name, value);
  if (kind == MHD_HEADER_KIND) request.headers.emplace(lower(name), value);
  return MHD_YES;
}

// A part comes in pieces, of which the first may be empty.
MHD_Result note_piece(void* context, MHD_ValueKind /*kind*/, const char* name, const char* filename,
                      const char* /*type*/, const char* /*encoding*/, const char* bytes,
                      std::uint64_t offset, std::size_t size) {
  auto& form = static_cast<Request*>(context)->form;
  FormPart part{name != nullptr ? name : ""};
  if (filename != nullptr) part.filename = filename;
  if (form.empty() || form.back().name != part.name || form.back().filename != part.filename ||
      form.back().value.size() != offset)
    form.push_back(std::move(part));
  if (size > 0) form.back().value.append(bytes, size);
  return form.size() <= kMostFormParts ? MHD_YES : MHD_NO;
}

Response too_large(Bytes most) {
  return {413, "this is over the limit of " + to_string(most) + "; send only the source files\n"};
}

Response bad_form() {
  return {400, fmt::format("the form is incomplete, or has over {} parts\n", kMostFormParts)};
}

MHD_Result begin(HttpServer::Service& service, MHD_Connection* connection, Exchange& exchange) {
  auto& request = exchange.request;
  for (const auto kind : {MHD_HEADER_KIND, MHD_COOKIE_KIND})
    ::MHD_get_connection_values(connection, kind, note_value, &request);
  const Bytes most = service.routes.most_body;
  exchange.refusal = service.routes.screen(request);
  if (request.declared_size() > most)
    return reply(service, connection, exchange.refusal.value_or(too_large(most)));
  // A client that is still sending would miss an early reply, unless it has asked for one.
  if (exchange.refusal && request.headers.contains("expect"))
    return reply(service, connection, *exchange.refusal);
  service.connections.allow(socket_of(connection),
                            exchange.refusal ? kHeaderTime : time_to_send(request.declared_size()));
  if (!exchange.refusal && request.method == "POST")
    exchange.form.reset(::MHD_create_post_processor(connection, 16'384, note_piece, &request));
  return MHD_YES;
}

void receive(const Routes& routes, Exchange& exchange, std::string_view part) {
  exchange.received += part.size();
  if (exchange.refusal) return;
  if (exchange.received > routes.most_body.count) {
    exchange.refusal = too_large(routes.most_body);
  } else if (!exchange.form) {
    exchange.request.body += part;
  } else if (::MHD_post_process(exchange.form.get(), part.data(), part.size()) != MHD_YES) {
    exchange.refusal = bad_form();
  }
}

MHD_Result finish(HttpServer::Service& service, MHD_Connection* connection, Exchange& exchange) {
  // This hands over the last piece, and tells whether the form had its end.
  if (exchange.form && ::MHD_destroy_post_processor(exchange.form.release()) != MHD_YES &&
      exchange.received > 0 && !exchange.refusal)
    exchange.refusal = bad_form();
  if (exchange.refusal) return reply(service, connection, std::move(*exchange.refusal));
  service.connections.allow(socket_of(connection), std::chrono::hours(1));
  return reply(service, connection, service.routes.answer(exchange.request));
}

// Called for the headers, then for each part of the body, and once more at its end.
MHD_Result on_request(void* context, MHD_Connection* connection, const char* path,
                      const char* method, const char* /*version*/, const char* part,
                      std::size_t* size, void** state) {
  auto& service = *static_cast<HttpServer::Service*>(context);
  try {
    const bool is_new = *state == nullptr;
    if (is_new) *state = new Exchange{{method, path}};
    auto& exchange = *static_cast<Exchange*>(*state);
    if (is_new) return begin(service, connection, exchange);
    if (*size == 0) return finish(service, connection, exchange);
    receive(service.routes, exchange, {part, std::exchange(*size, 0)});
    return MHD_YES;
  } catch (const std::exception&) {
    return reply(service, connection, {500, "the server failed\n"});
  }
}

void on_end(void* context, MHD_Connection* connection, void** state,
            MHD_RequestTerminationCode reason) {
  delete static_cast<Exchange*>(std::exchange(*state, nullptr));
  if (reason == MHD_REQUEST_TERMINATED_COMPLETED_OK)
    static_cast<Connections*>(context)->allow(socket_of(connection), kHeaderTime);
}

void on_connection(void* context, MHD_Connection* connection, void** /*state*/,
                   MHD_ConnectionNotificationCode event) {
  auto& connections = *static_cast<Connections*>(context);
  if (event == MHD_CONNECTION_NOTIFY_CLOSED) return connections.forget(socket_of(connection));
  connections.allow(socket_of(connection), kHeaderTime);
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

std::string Request::field(const std::string& name) const {
  const auto found = std::ranges::find(form, name, &FormPart::name);
  return found != form.end() ? found->value : "";
}

Bytes Request::declared_size() const {
  return {std::strtoull(header("content-length").c_str(), nullptr, 10)};
}

HttpServer::HttpServer(std::vector<Fd> sockets, Routes routes, Tls tls)
    : service_(new Service{std::move(routes), std::move(tls)}) {
  const bool has_tls = !service_->tls.key.empty();
  std::vector<MHD_OptionItem> options;
  if (has_tls) {
    static char versions[] = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1";
    options = {{MHD_OPTION_HTTPS_MEM_CERT, 0, service_->tls.certificate.data()},
               {MHD_OPTION_HTTPS_MEM_KEY, 0, service_->tls.key.data()},
               {MHD_OPTION_HTTPS_PRIORITIES, 0, versions}};
  }
  options.push_back({MHD_OPTION_END, 0, nullptr});
  for (auto& socket : sockets) {
    MHD_Daemon* daemon = ::MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC |
            (has_tls ? MHD_USE_TLS : MHD_NO_FLAG),
        0, nullptr, nullptr, on_request, service_.get(), MHD_OPTION_LISTEN_SOCKET, socket.release(),
        MHD_OPTION_CONNECTION_LIMIT, kMostConnections, MHD_OPTION_CONNECTION_TIMEOUT,
        kSilentSeconds, MHD_OPTION_NOTIFY_COMPLETED, on_end, &service_->connections,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, &service_->connections, MHD_OPTION_ARRAY,
        options.data(), MHD_OPTION_END);
    if (daemon == nullptr && has_tls)
      throw InputError("the TLS certificate and key cannot be used",
                       "give two PEM files that belong together, the key without a password");
    if (daemon == nullptr)
      throw HostError("the HTTP server cannot start", "check the limits on threads and open files");
    service_->daemons.emplace_back(daemon, ::MHD_stop_daemon);
  }
}

HttpServer::~HttpServer() = default;

std::string url_decoded(std::string text) {
  text.resize(::MHD_http_unescape(text.data()));
  return text;
}

std::string url_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain = is_word_character(c) || c == '-' || c == '.' || c == '~';
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

}  // namespace grader::server
