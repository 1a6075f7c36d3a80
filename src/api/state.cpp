#include "api/state.hpp"

namespace referee {
namespace {

format::Value as_in_rules(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.held)) return *text;
  if (const auto* number = std::get_if<mpz_class>(&value.held)) {
    constexpr std::size_t kMostBits = 127;
    if (mpz_sizeinbase(number->get_mpz_t(), 2) > kMostBits)
      throw text::LimitError("a number does not fit in 128 bits");
    const mpz_class high = *number >> 64;
    const mpz_class low = *number - (high << 64);
    return Int128{high.get_si()} * (Int128{1} << 64) + low.get_ui();
  }
  format::Rows list;
  for (const Value& item : std::get<std::vector<Value>>(value.held))
    list.items.push_back(as_in_rules(item));
  return list;
}

}  // namespace

std::unique_lock<std::timed_mutex> Game::State::wait_for_turn(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kBetweenLooks{20};
  while (!stop.stop_requested()) {
    if (std::unique_lock turn(turn_, kBetweenLooks); turn.owns_lock()) return turn;
  }
  throw rules::Cancelled();
}

void Game::State::take_budget(const Budget& budget) {
  if (!(budget.seconds > 0)) throw text::InputError("a budget's seconds must be more than 0");
  rules::Limits& limits = options_.limits;
  const std::uint64_t bytes = budget.bytes > 0 ? budget.bytes : rules::default_memory_limit();
  // Tables are made under one set of limits.
  if (limits.seconds == budget.seconds && limits.bytes == bytes && limits.stop.stop_possible() &&
      !limits.stop.stop_requested())
    return;
  drop_tables();
  stop_ = {};
  limits = {budget.seconds, bytes, stop_.get_token()};
}

void Game::State::drop_tables() {
  solver_.reset();
  bench_.reset();
}

problems::Solver& Game::State::solver() {
  if (!solver_) solver_ = problem_->make_solver(options_);
  return *solver_;
}

problems::Workbench& Game::State::bench() {
  if (!bench_) bench_.emplace(problem_->game(), options_);
  return *bench_;
}

search::Position Game::State::take(const Position& position) {
  problems::NamedValues values;
  for (const auto& [name, value] : position) values[name] = as_in_rules(value);
  bench().budget().restart_clock();
  return take_named_position(bench(), values, asked_);
}

}  // namespace referee
