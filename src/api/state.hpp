#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <new>
#include <optional>

#include "problems/games/given_case.hpp"
#include "problems/problem.hpp"
#include "referee/game.hpp"

namespace referee {

/// What the work gives. Its failures become those of the public interface.
template <class Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const text::LimitError& error) {
    throw LimitReached(error.what());
  } catch (const text::Error& error) {
    throw std::invalid_argument(error.what());
  } catch (const rules::Cancelled& error) {
    throw Cancelled(error.what());
  } catch (const std::bad_alloc&) {
    throw LimitReached("out of memory");
  }
}

/// A problem, and the tables that its last calls have left.
class [[gnu::visibility("hidden")]] Game::State {
 public:
  explicit State(std::unique_ptr<problems::Problem> problem) : problem_(std::move(problem)) {}

  [[nodiscard]] const problems::Problem& problem() const { return *problem_; }

  /// Does the work in its turn, under the budget.
  template <class Work>
  auto run(const Budget& budget, const Work& work) {
    return with_public_errors([&] {
      const std::unique_lock turn = wait_for_turn(budget.stop);
      take_budget(budget);
      const std::stop_callback pass_on(budget.stop, [this] { stop_.request_stop(); });
      try {
        return work();
      } catch (const text::InputError&) {
        throw;
      } catch (...) {
        // Tables that met a limit may hold all the memory that the next call has.
        drop_tables();
        throw;
      }
    });
  }

  // These are for the work.

  [[nodiscard]] const problems::SolverOptions& options() const { return options_; }
  [[nodiscard]] problems::Solver& solver();
  [[nodiscard]] problems::Workbench& bench();
  /// Has bench() take the position's case.
  [[nodiscard]] search::Position take(const Position& position);

 private:
  [[nodiscard]] std::unique_lock<std::timed_mutex> wait_for_turn(const std::stop_token& stop);
  void take_budget(const Budget& budget);
  void drop_tables();

  std::unique_ptr<problems::Problem> problem_;
  std::timed_mutex turn_;
  std::stop_source stop_;
  problems::SolverOptions options_;
  format::Case asked_;
  std::unique_ptr<problems::Solver> solver_;
  std::optional<problems::Workbench> bench_;
};

}  // namespace referee
