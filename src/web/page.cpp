#include "web/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "problems/games/game_problem.hpp"
#include "problems/solve_run.hpp"
#include "web/jobs.hpp"
#include "web/questions.hpp"
#include "web/shallow_json.hpp"
#include "web/site.hpp"

namespace referee::web {
namespace {

using problems::Json;

constexpr std::size_t kMostRequestBytes = std::size_t{1} << 20;
constexpr std::uint64_t kMostBytesForWork = std::uint64_t{1} << 30;
constexpr std::string_view kQuestionsAt = "/api/";

Reply json_reply(const Json& body, int status = 200) {
  return {status, "application/json", problems::json_line(body)};
}

Json failure(const std::string& message) {
  return {{"error", message}};
}

Reply file_reply(const std::string& path) {
  const std::span<const text::EmbeddedFile> files = page_files();
  const auto file = std::ranges::find_if(files, [&](const text::EmbeddedFile& each) {
    return (path == "/" ? "/index.html" : path) == fmt::format("/{}", each.name);
  });
  if (file == files.end()) return json_reply(failure("there is no such page"), 404);
  const char* type = file->name.ends_with(".js")    ? "javascript"
                     : file->name.ends_with(".css") ? "css"
                                                    : "html";
  return {200, fmt::format("text/{}; charset=utf-8", type), std::string(file->content)};
}

/// A mistake in the rules is an answer too, with its place.
Json answer_to(const Question& question, const Json& asked, const rules::Limits& limits) {
  try {
    return question.answer(*problems::typed_problem(asked.at("rules")), asked, {.limits = limits});
  } catch (const text::Error& error) {
    Json answer = failure(error.what());
    if (error.place() && std::string_view(error.what()).starts_with(problems::kTypedRulesName))
      answer["place"] = {{"line", error.place()->line}, {"column", error.place()->column}};
    return answer;
  } catch (const Json::exception& error) {
    return failure(error.what());
  }
}

Reply question_reply(const Request& request, Jobs& jobs) {
  const auto question = std::ranges::find_if(questions(), [&](const Question& each) {
    return request.path == fmt::format("{}{}", kQuestionsAt, each.name);
  });
  if (question == questions().end()) return json_reply(failure("there is no such question"), 404);
  const Json asked = shallow_json(request.body);
  if (!asked.is_object() || !asked.contains("rules") || !asked["rules"].is_string() ||
      !asked.value("page", Json("")).is_string() ||
      !asked.value("edition", Json(0U)).is_number_unsigned())
    return json_reply(failure("expected a JSON object with the rules as a text"), 400);

  const rules::Limits limits{question->seconds,
                             std::min(kMostBytesForWork, rules::default_memory_limit() / 2)};
  const auto [end, given] =
      jobs.run({asked.value("page", ""), asked.value("edition", std::uint64_t{0}), request.path},
               limits, [&] { return problems::json_line(answer_to(*question, asked, limits)); });
  switch (end) {
    case Jobs::End::done:
      return {200, "application/json", given};
    case Jobs::End::stale:
      return json_reply(failure("a later request has taken this one's place"), 409);
    case Jobs::End::out_of_time:
      return json_reply(failure(fmt::format("no answer in {} s", question->seconds)));
    case Jobs::End::failed:
      break;
  }
  return json_reply(failure(fmt::format("no answer in {} MB of memory", limits.bytes >> 20)));
}

}  // namespace

void serve_page(int port, const std::function<void(int port)>& on_ready) {
  Jobs jobs;
  const auto answer = [&](const Request& request) {
    if (request.is_post) return question_reply(request, jobs);
    return request.path == "/api/games" ? json_reply(catalogue_json()) : file_reply(request.path);
  };
  serve({port, kMostRequestBytes, Site::Caller::own_page, on_ready, answer});
}

}  // namespace referee::web
