#include "patterns/finding.hpp"

#include <array>

#include "rules/printer.hpp"

namespace referee::patterns {

const char* name_of(Status status) {
  constexpr std::array kNames{"proved", "checked", "table", "refuted"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string lead_in(const Finding& finding) {
  const Aim& aim = finding.aim;
  if (aim.subject == Subject::item)
    return to_text(aim.about, *finding.game) +
           (aim.type() == rules::Type::condition ? " holds exactly when" : " is");
  constexpr std::array kLeadIns{"the player to move loses exactly when",
                                "the player to move wins, draws or loses by the sign of",
                                "the value is", "a part's Grundy value is",
                                "the length of perfect play is"};
  std::string place = aim.is_of_any_part ? "at a position that is asked about, "
                      : aim.about        ? "at " + to_text(aim.about, *finding.game) + ", "
                                         : "";
  if (aim.mover == rules::Player::second) place += "with the second player to move, ";
  return place + kLeadIns[static_cast<std::size_t>(aim.subject)];
}

void accept(Proof proof, Finding& finding) {
  const std::string where =
      proof.domain->op == rules::Op::truth ? "" : " with " + to_text(proof.domain, *finding.game);
  finding.evidence = (proof.for_all_values ? "for all values" + where
                                           : "for all positions within the read limits") +
                     ", by " + proof.method;
  finding.status = Status::proved;
  finding.proof = std::move(proof);
}

}  // namespace referee::patterns
