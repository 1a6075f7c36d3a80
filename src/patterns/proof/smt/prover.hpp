#pragma once

#include <z3++.h>

#include <chrono>
#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace referee::patterns::smt {

/// Thrown when the time is up, or too many queries have gone unanswered.
class GaveUp : public std::exception {};

struct Obligation {
  std::string statement;
  /// Unsatisfiable if the statement holds.
  z3::expr query;
  bool is_proved = false;
};

struct Answer {
  bool is_impossible = false;
  std::optional<z3::model> example;
  /// The query as the solver was given it.
  z3::expr asked;
};

/// Puts queries to Z3 within a time limit, and keeps those that make up a proof.
class Prover {
 public:
  explicit Prover(double seconds);

  [[nodiscard]] z3::context& context() { return context_; }
  void check_time() const;

  [[nodiscard]] Answer ask(const z3::expr& query);
  /// Asks, and records the obligation. True only if the solver shows the query impossible.
  [[nodiscard]] bool rules_out(std::string statement, const z3::expr& query);

  /// The same for what a proof can do without: it is recorded only if it holds.
  [[nodiscard]] bool tries_to_rule_out(std::string statement, const z3::expr& query);

  /// The same for a query that asserts many conditions, of which few are needed. It starts with
  /// none, and takes in one that each example breaks.
  [[nodiscard]] bool rules_out_with_few(std::string statement, const z3::expr& query,
                                        std::vector<z3::expr> conditions);

  [[nodiscard]] std::vector<Obligation>& obligations() { return obligations_; }
  [[nodiscard]] bool ends_with_open_obligation() const {
    return !obligations_.empty() && !obligations_.back().is_proved;
  }
  [[nodiscard]] std::string script();

 private:
  [[nodiscard]] double seconds_left() const;
  void limit(z3::solver& solver);
  [[nodiscard]] Answer run(const z3::expr& query);

  z3::context context_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  int unanswered_ = 0;
  std::vector<Obligation> obligations_;
};

}  // namespace referee::patterns::smt
