#pragma once

#include <random>
#include <string>
#include <vector>

namespace referee::testing {

/// Well-typed expressions of the rules language, with every operator in them.
class RandomExpressions {
 public:
  RandomExpressions(unsigned seed, std::vector<std::string> names)
      : random_(seed), names_(std::move(names)) {}

  std::string integer(int depth) {
    if (depth == 0 || below(8) == 0) {
      return below(3) == 0 ? std::to_string(below(12) - 3) : names_[below(names_.size())];
    }
    // One statement for each draw, so that every compiler makes the same expressions.
    const std::string left = integer(depth - 1);
    const std::string right = integer(depth - 1);
    switch (below(12)) {
      case 0:
        return pick({"min", "max", "gcd"}) + "(" + left + ", " + right + ")";
      case 1:
        return pick({"-", "abs", "isqrt", "popcount", "bit_length"}) + "(" + left + ")";
      case 2:
        return "(" + condition(depth - 1) + " ? " + left + " : " + right + ")";
      case 3:
        return "((" + left + ") " + pick({"**", "<<", ">>"}) + " (" + right + ") % 5)";
      case 4:
        return "ilog(2 + abs(" + left + "), " + right + ")";
      case 5:
        return fold(pick({"sum", "xor", "count"}), depth);
      default:
        return "(" + left + " " + pick({"+", "-", "*", "/", "%", "&", "|", "xor", "+", "-"}) + " " +
               right + ")";
    }
  }

  std::string condition(int depth) {
    const int kind = depth == 0 ? 9 : below(10);
    if (kind == 0) return "(not " + condition(depth - 1) + ")";
    if (kind == 1) return fold(pick({"any", "all"}), depth);
    const std::string left = kind < 4 ? condition(depth - 1) : integer(depth);
    if (kind == 4) return "is_prime(" + left + ")";
    const std::string between = kind < 4    ? pick({"and", "or"})
                                : kind == 5 ? pick({"in", "not in"})
                                            : pick({"==", "!=", "<", "<=", ">", ">="});
    return "(" + left + " " + between + " " +
           (kind < 4    ? condition(depth - 1)
            : kind == 5 ? set(depth - 1)
                        : integer(depth)) +
           ")";
  }

 private:
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string set(int depth) {
    const std::string small = "(" + integer(depth) + ") % 23";
    const int kind = below(4);
    if (kind == 0) return "-2.." + small;
    if (kind == 1) return "{" + small + ", 3, " + integer(0) + "}";
    return pick({"divisors(", "digits(", "primes(", "prime_factors(", "powers(2, "}) + small + ")";
  }

  std::string fold(const std::string& name, int depth) {
    const std::string members = set(depth - 1);
    names_.push_back("v" + std::to_string(names_.size()));
    std::string clauses = " for " + names_.back() + " in " + members;
    if (below(2) == 0) clauses += " if " + condition(0);
    const std::string element =
        name == "sum" || name == "xor" ? integer(depth - 1) : condition(depth - 1);
    names_.pop_back();
    return name + "(" + element + clauses + ")";
  }

  std::mt19937 random_;
  std::vector<std::string> names_;
};

}  // namespace referee::testing
