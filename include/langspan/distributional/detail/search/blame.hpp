#pragma once

// Finds the rules to blame for a wrong string, by the answers so far.

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/distributional/detail/search/draft.hpp>

namespace langspan::detail::search {

/// How many of the members need the rule, counted no further than `enough`.
inline std::size_t members_lost(const Draft& draft, const std::vector<WordView>& members,
                                std::size_t rule, std::size_t enough) {
  std::size_t lost = 0;
  for (std::size_t i = 0; i < members.size() && lost < enough; ++i) {
    lost += !draft.derives(members[i], rule) && draft.derives(members[i]) ? 1 : 0;
  }
  return lost;
}

/// Some known members that are quick to parse.
inline std::vector<WordView> short_members(const Teacher& teacher, std::size_t longest) {
  std::vector<WordView> members;
  for (std::size_t i = 0; i < teacher.size(); i += teacher.size() / 2000 + 1) {
    if (teacher.answer(i) && teacher.word(i).size() <= std::max<std::size_t>(longest, 63)) {
      members.push_back(teacher.word(i));
    }
  }
  return members;
}

/// From each derivation of the word, drops the rule that fewest known members need.
inline void drop_derivations(Draft& draft, const Teacher& teacher, WordView non_member) {
  while (draft.derives(non_member)) {
    const std::vector<WordView> members = short_members(teacher, non_member.size());
    Draft needed = draft;
    std::size_t cheapest = no_rule;
    std::size_t least = SIZE_MAX;
    for (std::size_t r = needed.rules().size(); r-- > 0;) {
      if (needed.derives(non_member, r)) {
        needed.erase(r);
      } else if (const auto lost = members_lost(draft, members, r, least); lost < least) {
        cheapest = r;
        least = lost;
      }
    }
    draft.erase(cheapest);
    draft.inline_single_rules();
  }
}

}  // namespace langspan::detail::search
