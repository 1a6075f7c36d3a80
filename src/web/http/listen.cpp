// The module referee-http.so, and the only file that knows HTTP.

#include <httplib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <string>

#include "text/display.hpp"
#include "web/site.hpp"

namespace referee::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

struct Refusal {
  int status = 0;
  std::string reason;
};

/// Any other name may be a stranger's, made to resolve to this machine.
bool is_own_host(const std::string& host, int port) {
  return std::ranges::any_of(
      std::array<std::string, 2>{kLoopback, "localhost"}, [&](const std::string& name) {
        return host == name + ':' + std::to_string(port) || (port == 80 && host == name);
      });
}

bool is_welcome(const std::string& origin, const std::string& host, Site::Caller caller) {
  if (caller == Site::Caller::own_page) return origin == "http://" + host;
  return origin.substr(0, origin.find("://")).ends_with("-extension");
}

/// It sees the headers alone, so nothing that is refused is read.
std::optional<Refusal> refusal_of(const httplib::Request& request, const Site& site, int port) {
  const auto header = [&](const char* name) {
    return text::in_lower_case(request.get_header_value(name));
  };
  if (request.get_header_value_count("Host") != 1 || !is_own_host(header("Host"), port))
    return Refusal{403, "referee answers only to localhost and 127.0.0.1"};
  if (request.has_header("Origin") && !is_welcome(header("Origin"), header("Host"), site.caller))
    return Refusal{403, "referee answers no other site"};
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "only GET and POST are served"};

  // Only a stated length can be held to the limit before the body is read.
  const std::string length = header("Content-Length");
  std::size_t bytes = 0;
  const auto [end, error] = std::from_chars(length.data(), length.data() + length.size(), bytes);
  if (error == std::errc::invalid_argument || end != length.data() + length.size() ||
      request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return Refusal{411, "a body must be sent whole and as it is, with its length"};
  if (error != std::errc() || bytes > site.most_bytes)
    return Refusal{413, "the limit is " + std::to_string(site.most_bytes) + " bytes"};
  // A form on another site cannot send this type.
  if (!header("Content-Type").starts_with("application/json"))
    return Refusal{415, "a body must be application/json"};
  return std::nullopt;
}

void send(const Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  // A provider of known length is not compressed, which here would only take time.
  response.set_content_provider(
      reply.body.size(), reply.type,
      [body = reply.body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset <= body.size() && length <= body.size() - offset &&
               sink.write(body.data() + offset, length);
      });
}

void configure(httplib::Server& server) {
  // The library's default would let a second server share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  // The unread body of a refused request must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
}

}  // namespace

extern "C" [[gnu::visibility("default")]] bool referee_listen(const Site& site) {
  // The server ignores SIGPIPE, for a browser that hangs up. Our own output may still be a pipe.
  const auto on_closed_pipe = std::signal(SIGPIPE, SIG_IGN);
  httplib::Server server;
  configure(server);
  const int port = site.port == 0                              ? server.bind_to_any_port(kLoopback)
                   : server.bind_to_port(kLoopback, site.port) ? site.port
                                                               : -1;
  if (port < 0) return false;
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Refusal> refusal = refusal_of(request, site, port);
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    send({refusal->status, "text/plain", refusal->reason + '\n'}, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const httplib::Server::Handler answer = [&](const httplib::Request& request,
                                              httplib::Response& response) {
    const Reply reply = site.answer({request.method == "POST", request.path, request.body});
    if (!reply.is_last) return send(reply, response);
    // A server that is stopping asks no provider for its content.
    response.status = reply.status;
    response.set_content(reply.body, reply.type);
    server.stop();
  };
  server.Get(".*", answer).Post(".*", answer);
  std::signal(SIGPIPE, on_closed_pipe);
  site.on_ready(port);
  std::signal(SIGPIPE, SIG_IGN);
  return server.listen_after_bind();
}

}  // namespace referee::web
