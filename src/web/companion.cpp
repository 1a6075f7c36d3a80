#include "web/companion.hpp"

#include <mutex>

#include "web/shallow_json.hpp"
#include "web/site.hpp"

namespace referee::web {
namespace {

using problems::Json;

constexpr std::size_t kMostMessageBytes = std::size_t{16} << 20;

/// Throws Json::exception unless the message has a name, and texts where they belong.
problems::ProblemPage page_in(const Json& message) {
  const auto limit = [&](const char* name) {
    const Json given = message.value(name, Json());
    return given.is_number() ? given.get<double>() : 0;
  };
  problems::ProblemPage page{.title = message.at("name"),
                             .url = message.value("url", ""),
                             .milliseconds = limit("timeLimit"),
                             .megabytes = limit("memoryLimit"),
                             .is_interactive = message.value("interactive", Json()) == true};
  for (const Json& test : message.value("tests", Json::array()))
    page.samples.push_back({test.at("input"), test.at("output")});
  return page;
}

}  // namespace

problems::ProblemPage receive_problem(int port, const std::function<void(int port)>& on_ready,
                                      const std::function<void(const std::string&)>& warn) {
  std::mutex guard;
  std::optional<problems::ProblemPage> received;
  const auto answer = [&](const Request& request) -> Reply {
    const std::lock_guard lock(guard);
    if (!request.is_post) return {405, "text/plain", "referee is waiting for a problem\n"};
    // For a contest's page the extension sends each of its problems.
    if (received) return {409, "text/plain", "referee has its problem\n"};
    try {
      received = page_in(shallow_json(request.body));
      return {200, "text/plain", "received\n", /*is_last=*/true};
    } catch (const Json::exception&) {
      const std::string reason =
          "expected JSON with a 'name', and 'tests' that each have an 'input' and an 'output'";
      warn("note: a message was no problem, so referee goes on waiting: " + reason);
      return {400, "text/plain", reason + '\n'};
    }
  };
  serve({port, kMostMessageBytes, Site::Caller::browser_extension, on_ready, answer});
  return received.value();
}

}  // namespace referee::web
