#include "patterns/synthesis/primitive.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace referee::patterns::synthesis {
namespace {

constexpr int kCostOfMapping = 2;

Sort sort_for(char letter, bool is_of_text) {
  if (letter == 'L') return is_of_text ? Sort::text : Sort::list;
  if (letter == 'i') return is_of_text ? Sort::character : Sort::number;
  return letter == 'n'   ? Sort::number
         : letter == 'c' ? Sort::character
         : letter == 'N' ? Sort::list
         : letter == 'T' ? Sort::text
                         : Sort::condition;
}

Primitive instance_of(const PrimitiveRow& row, bool is_of_text) {
  Primitive made{std::string(row.spelling),
                 {},
                 sort_for(row.signature.back(), is_of_text),
                 row.cost,
                 row.kernel,
                 row.traits};
  for (const char letter : row.signature.substr(0, row.signature.find('>')))
    made.operands.push_back(sort_for(letter, is_of_text));
  return made;
}

void add_maps(const Primitive& base, std::vector<Primitive>& all) {
  const auto add = [&](const std::vector<std::string>& items, const char* loop,
                       std::vector<Sort> operands, int traits) {
    all.push_back({"[" + filled(base.spelling, items) + loop, std::move(operands), Sort::list,
                   base.cost + kCostOfMapping, Kernel{base.kernel.on_columns},
                   static_cast<std::uint16_t>(traits | (base.traits & kFactorises))});
  };
  if (base.operands.size() == 1) return add({"$x"}, " for $x in #1]", {Sort::list}, kItemwise);
  add({"$x", "#2"}, " for $x in #1]", {Sort::list, Sort::number}, kItemwise);
  add({"#1[$i]", "#2[$i]"}, " for $i in indices(#1)]", {Sort::list, Sort::list},
      base.traits & kCommutes);
  // Lists that are read in step are more often combined than one list is with its own image.
  all.back().cost -= 1;
}

}  // namespace

const std::vector<Primitive>& all_primitives() {
  static const std::vector<Primitive> kAll = [] {
    std::vector<Primitive> all;
    for (const auto table :
         {fold_primitives(), number_primitives(), list_primitives(), logic_primitives()}) {
      for (const PrimitiveRow& row : table) {
        all.push_back(instance_of(row, false));
        if (all.back().is(kAlsoMaps)) add_maps(Primitive(all.back()), all);
        if (row.signature.find_first_of("Li") != std::string_view::npos)
          all.push_back(instance_of(row, true));
      }
    }
    return all;
  }();
  return kAll;
}

const Primitive& primitive_for(std::string_view spelling, std::span<const Sort> operands) {
  static const auto kBySpelling = [] {
    std::multimap<std::string_view, const Primitive*> index;
    for (const Primitive& each : all_primitives()) index.emplace(each.spelling, &each);
    return index;
  }();
  for (auto [found, end] = kBySpelling.equal_range(spelling); found != end; ++found) {
    if (std::ranges::equal(found->second->operands, operands)) return *found->second;
  }
  throw std::logic_error("no primitive is spelt " + std::string(spelling));
}

std::string filled(std::string_view pattern, std::span<const std::string> operands) {
  std::string text;
  for (std::size_t place = 0; place < pattern.size(); ++place) {
    if (pattern[place] != '#') {
      text += pattern[place];
      continue;
    }
    text.append("(").append(operands[static_cast<std::size_t>(pattern[++place] - '1')]) += ')';
  }
  return text;
}

}  // namespace referee::patterns::synthesis
