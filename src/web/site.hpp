#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace referee::web {

struct Request {
  bool is_post = false;  ///< of JSON; otherwise it is a GET
  std::string path;
  std::string body;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  bool is_last = false;  ///< the server stops once it is sent
};

/// What is served on this machine's loopback address.
struct Site {
  enum class Caller { own_page, browser_extension };

  int port = 0;                ///< 0 for any that is free
  std::size_t most_bytes = 0;  ///< of a request's body
  /// A browser's requests from anything else are refused. Other programs name no origin.
  Caller caller = Caller::own_page;
  std::function<void(int port)> on_ready;
  /// Several threads may call it at once.
  std::function<Reply(const Request&)> answer;
};

/// Serves until a reply is the last. Throws InputError if the port cannot be had.
void serve(const Site& site);

/// What http/ does for serve(): false, with errno set, if it cannot listen.
using Listen = bool(const Site&);

}  // namespace referee::web
