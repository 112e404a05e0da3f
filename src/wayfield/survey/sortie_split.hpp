#pragma once

#include "wayfield/survey/sortie_builder.hpp"

namespace wayfield {

/// The lines in their order, as many to a sortie as the endurance and the item limit allow. A line that is
/// too long for one is cut. Throws Unflyable if not even a short piece of a line fits.
std::vector<Sortie> split_into_sorties(const SurveySetting& setting, const Coverage& coverage,
                                       SortieBuilder& builder, Transit& transit);

}  // namespace wayfield
