#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rules/budget.hpp"
#include "text/output.hpp"

namespace referee::cli {

/// Writes one line to standard error.
void tell_user(std::string_view message);

/// Writes to standard output, after taking any line of progress off the terminal.
[[nodiscard]] text::Output::Sink standard_output();

/// Whether standard output is a terminal that shows colours, and NO_COLOR does not forbid them.
[[nodiscard]] bool wants_colour();

/// Tells the user a message after the results so far, so that the two keep their order.
[[nodiscard]] std::function<void(const std::string&)> warning_reporter(text::Output& output);

/// Shows what is going on in one line that replaces the last, if standard error is a terminal.
void show_progress(std::string_view activity);

/// For a Budget. It flushes the answers so far, so that Ctrl-C loses none, and after a second it
/// shows what has been reached, if standard error is a terminal.
[[nodiscard]] rules::Budget::Progress progress_reporter(text::Output& output);

/// Makes a closed pipe and Ctrl-C end the run quietly, with no line of progress left behind.
void handle_signals();

}  // namespace referee::cli
