#include "patterns/examples/shaped_cases.hpp"

#include "format/generating/random_choices.hpp"

namespace referee::patterns {
namespace {

class ShapedChoices : public format::RandomChoices {
 public:
  ShapedChoices(const format::InputFormat& format, const std::vector<bool>& is_amount,
                format::Random& random)
      : RandomChoices(format, random),
        is_amount_(is_amount),
        style_(static_cast<Style>(random.below(kStyles))),
        factor_(random.between(2, 6)) {}

  Int128 integer(std::size_t field, format::Allowed allowed) override {
    if (!is_size(format(), field))
      return style_ == Style::generator ? RandomChoices::integer(field, allowed) : any_of(allowed);
    return random().one_in(3) ? any_of(allowed)
                              : std::max(allowed.low, allowed.high - (random().one_in(3) ? 1 : 0));
  }

  Int128 element(const format::Place& place, format::Allowed allowed) override {
    constexpr Int128 kTiny = 3;
    const bool is_long_alphabet = is_ranked(format().fields[place.field]) && allowed.high > kTiny;
    if (style_ == Style::generator || (is_long_alphabet && style_ != Style::even))
      return RandomChoices::element(place, allowed);
    if (place.index() == 0) large_place_ = random().below(place.count());
    const bool is_tiny =
        style_ == Style::one_large && is_amount_[place.field] && place.index() != large_place_;
    if (is_tiny) return allowed.simplest() + random().between(0, kTiny);
    if (style_ == Style::multiples && is_amount_[place.field])
      return std::max(any_of(allowed) / factor_, Int128{1}) * factor_;
    if (style_ == Style::clustered && is_amount_[place.field] && place.index() > 0 &&
        !earlier_.empty())
      return earlier_.front() + random().between(0, place.count());
    if (style_ == Style::repeats && place.index() > 0 && random().one_in(2))
      return earlier_[random().below(earlier_.size())];
    if (place.index() == 0) earlier_.clear();
    return earlier_.emplace_back(any_of(allowed));
  }

 private:
  enum class Style { generator, even, one_large, repeats, multiples, clustered };
  static constexpr std::size_t kStyles = 6;

  Int128 any_of(format::Allowed allowed) { return random().between(allowed.low, allowed.high); }

  const std::vector<bool>& is_amount_;
  Style style_;
  Int128 factor_;
  std::size_t large_place_ = 0;
  std::vector<Int128> earlier_;
};

}  // namespace

ShapedCases::ShapedCases(const format::InputFormat& format) : format_(format) {
  for (std::size_t field = 0; field < format.fields.size(); ++field) {
    const format::Field& declared = format.fields[field];
    bool is_amount = !is_ranked(declared) && !(declared.is_integer() && is_size(format, field));
    for (std::size_t size = 0; size < field; ++size)
      is_amount = is_amount && !is_label(format, field, size);
    is_amount_.push_back(is_amount);
  }
}

format::Reach ShapedCases::reach_of(CaseShape shape) const {
  format::Reach reach{.size = shape.size};
  for (const bool is_amount : is_amount_)
    reach.spans.push_back(is_amount ? shape.span : kInt128Max);
  return reach;
}

std::optional<format::Case> ShapedCases::draw(CaseShape shape, format::Random& random) const {
  format::Reach reach = reach_of(shape);
  // One field is often far smaller than another, or must be far larger to matter.
  if (has_spans() && reach.spans.size() > 2 && random.one_in(3)) {
    const std::size_t field = random.below(reach.spans.size());
    if (is_amount_[field])
      reach.spans[field] =
          random.one_in(2) ? random.of_any_size(shape.span) : shape.span * (1 + shape.size);
  }
  ShapedChoices choices(format_, is_amount_, random);
  return build_case(format_, reach, choices);
}

}  // namespace referee::patterns
