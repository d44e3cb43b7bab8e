#include "server/http.hpp"

#include <fmt/format.h>
#include <microhttpd.h>
#include <netinet/in.h>

#include <mutex>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace grader::server {

struct HttpServer::Service {
  Routes routes{};
  std::mutex mutex{};
  std::vector<std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)>>
      daemons{};  // last, so they stop first
};

namespace {

constexpr unsigned kMostConnections = 16;
constexpr unsigned kIdleSeconds = 10;

// Empty, with errno, if it cannot be had. Gives `port` its number if that was 0.
Fd listen_on_loopback(int family, std::uint16_t& port) {
  sockaddr_in four{.sin_family = AF_INET,
                   .sin_port = htons(port),
                   .sin_addr = {htonl(INADDR_LOOPBACK)},
                   .sin_zero = {}};
  sockaddr_in6 six{.sin6_family = AF_INET6,
                   .sin6_port = htons(port),
                   .sin6_flowinfo = 0,
                   .sin6_addr = in6addr_loopback,
                   .sin6_scope_id = 0};
  auto* address =
      family == AF_INET ? reinterpret_cast<sockaddr*>(&four) : reinterpret_cast<sockaddr*>(&six);
  socklen_t size = family == AF_INET ? sizeof four : sizeof six;
  Fd socket(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int on = 1;
  if (!socket || ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      ::bind(socket.get(), address, size) != 0 || ::listen(socket.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket.get(), address, &size) != 0) {
    const int error = errno;
    socket.reset();
    errno = error;
    return socket;
  }
  port = ntohs(family == AF_INET ? four.sin_port : six.sin6_port);
  return socket;
}

MHD_Result reply(MHD_Connection* connection, Response response) {
  MHD_Response* made = ::MHD_create_response_from_buffer(response.text.size(), response.text.data(),
                                                         MHD_RESPMEM_MUST_COPY);
  if (made == nullptr) return MHD_NO;
  ::MHD_add_response_header(made, "Content-Type", "text/plain; charset=utf-8");
  ::MHD_add_response_header(made, "X-Content-Type-Options", "nosniff");
  const auto result = ::MHD_queue_response(connection, response.status, made);
  ::MHD_destroy_response(made);
  return result;
}

MHD_Result note_header(void* request, MHD_ValueKind /*kind*/, const char* name, const char* value) {
  static_cast<Request*>(request)->headers.emplace(lower(name), value != nullptr ? value : "");
  return MHD_YES;
}

MHD_Result begin(HttpServer::Service& service, MHD_Connection* connection, Request& request) {
  ::MHD_get_connection_values(connection, MHD_HEADER_KIND, note_header, &request);
  if (auto refusal = service.routes.screen(request)) return reply(connection, std::move(*refusal));
  if (std::strtoull(request.header("content-length").c_str(), nullptr, 10) <=
      service.routes.most_body.count)
    return MHD_YES;
  return reply(connection,
               {413, "over the limit of " + to_string(service.routes.most_body) + "\n"});
}

// Called for the headers, then for each part of the body, and once more at its end.
MHD_Result on_request(void* context, MHD_Connection* connection, const char* path,
                      const char* method, const char* /*version*/, const char* part,
                      std::size_t* size, void** state) {
  auto& service = *static_cast<HttpServer::Service*>(context);
  try {
    const std::lock_guard lock(service.mutex);
    const bool is_new = *state == nullptr;
    if (is_new) *state = new Request{method, path};
    auto& request = *static_cast<Request*>(*state);
    if (is_new) return begin(service, connection, request);
    if (*size == 0) return reply(connection, service.routes.answer(request));
    if (request.body.size() + *size > service.routes.most_body.count) return MHD_NO;
    request.body.append(part, std::exchange(*size, 0));
    return MHD_YES;
  } catch (const std::exception&) {
    return reply(connection, {500, "the server failed\n"});
  }
}

void on_end(void* /*context*/, MHD_Connection* /*connection*/, void** state,
            MHD_RequestTerminationCode /*reason*/) {
  delete static_cast<Request*>(std::exchange(*state, nullptr));
}

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

HttpServer::HttpServer(std::uint16_t port, std::unique_ptr<Service> service)
    : port_(port), service_(std::move(service)) {}

HttpServer::~HttpServer() = default;

std::unique_ptr<HttpServer> HttpServer::on_loopback(std::uint16_t port, Routes routes) {
  // A browser may try either address for "localhost". Many hosts have no IPv6.
  std::vector<Fd> sockets;
  for (const int family : {AF_INET, AF_INET6}) {
    auto socket = listen_on_loopback(family, port);
    if (!socket && errno == EADDRINUSE) return nullptr;
    if (!socket && family == AF_INET)
      throw InputError(fmt::format("cannot listen on port {}: {}", port, errno_text(errno)),
                       "choose another with --port");
    if (socket) sockets.push_back(std::move(socket));
  }
  auto service = std::make_unique<Service>();
  service->routes = std::move(routes);
  for (auto& socket : sockets) {
    MHD_Daemon* daemon = ::MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr, on_request, service.get(),
        MHD_OPTION_LISTEN_SOCKET, socket.release(), MHD_OPTION_CONNECTION_LIMIT, kMostConnections,
        MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_NOTIFY_COMPLETED, on_end, nullptr,
        MHD_OPTION_END);
    if (daemon == nullptr)
      throw HostError("the HTTP server cannot start", "check the limits on threads and open files");
    service->daemons.emplace_back(daemon, ::MHD_stop_daemon);
  }
  return std::unique_ptr<HttpServer>(new HttpServer(port, std::move(service)));
}

}  // namespace grader::server
