#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace referee::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";
constexpr double kQuietSeconds = 1;
constexpr std::size_t kLongestProgress = 78;

volatile std::sig_atomic_t progress_is_shown = 0;

void write_to_user(std::string_view text) {
  // If this fails too, there is nowhere left to say so.
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

void clear_progress() {
  if (progress_is_shown != 0) write_to_user(kClearLine);
  progress_is_shown = 0;
}

// Dying of the signal, rather than exiting, lets a shell stop the loop that it is in.
extern "C" void end_on_interrupt(int signal) {
  clear_progress();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void tell_user(std::string_view message) {
  clear_progress();
  write_to_user(std::string(message) + '\n');
}

text::Output::Sink standard_output() {
  return [write = text::descriptor_sink(STDOUT_FILENO, "standard output")](std::string_view text) {
    clear_progress();
    write(text);
  };
}

bool wants_colour() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value == nullptr ? "" : value);
  };
  return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && ::isatty(STDOUT_FILENO) != 0;
}

std::function<void(const std::string&)> warning_reporter(text::Output& output) {
  return [&output](const std::string& message) {
    output.flush();
    tell_user(message);
  };
}

void show_progress(std::string_view activity) {
  static const bool on_terminal = ::isatty(STDERR_FILENO) != 0;
  if (!on_terminal) return;
  progress_is_shown = 1;
  write_to_user(fmt::format("{}{}", kClearLine, activity.substr(0, kLongestProgress)));
}

rules::Budget::Progress progress_reporter(text::Output& output) {
  return [&output](double seconds, const std::string& reached) {
    output.flush();
    if (seconds < kQuietSeconds) return;
    show_progress(
        fmt::format("searching, {:.0f} s{}{}", seconds, reached.empty() ? "" : ": ", reached));
  };
}

void handle_signals() {
  // A parent may have left this ignored.
  std::signal(SIGPIPE, SIG_DFL);
  if (std::signal(SIGINT, end_on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

}  // namespace referee::cli
