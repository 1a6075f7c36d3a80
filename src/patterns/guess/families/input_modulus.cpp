// One variable modulo a sum of the others, as when the limits on a move are read.

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {
namespace {

std::vector<std::string> moduli_from(const std::vector<std::string>& names) {
  std::vector<std::string> moduli;
  for (std::size_t first = 0; first < names.size(); ++first) {
    for (const int offset : {0, 1, 2}) {
      moduli.push_back(shifted(names[first], offset));
      moduli.push_back("(" + shifted("2 * " + names[first], offset) + ")");
    }
    for (std::size_t second = first + 1; second < names.size(); ++second) {
      for (const int offset : {0, 1, -1})
        moduli.push_back("(" + shifted(names[first] + " + " + names[second], offset) + ")");
    }
  }
  return moduli;
}

}  // namespace

void suggest_input_modulus(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  constexpr std::size_t kMostVariables = 4;
  if (table.numbers().size() > kMostVariables) return;
  for (const std::string& heap : table.numbers()) {
    std::vector<std::string> others = table.numbers();
    std::erase(others, heap);
    for (const std::string& other : others) {
      for (const int offset : {0, -1}) ideas.term("{} / {}", shifted(heap, offset), other);
    }
    for (const std::string& modulus : moduli_from(others)) {
      // Misere play moves a pattern along by one.
      for (const int offset : {0, -1}) {
        const std::string remainder = shifted(heap, offset) + " % " + modulus;
        ideas.terms.push_back(remainder);
        for (const int inner : {2, 3}) {
          if (modulus.starts_with('(')) ideas.condition("{} % {} == 0", remainder, inner);
        }
        for (const std::string& other : others) {
          if (!table.wants_condition()) ideas.term("{} / {}", remainder, other);
          for (const char* relation : {"<", "==", "<="})
            ideas.condition("{} {} {}", remainder, relation, other);
        }
      }
    }
  }
}

}  // namespace referee::patterns
