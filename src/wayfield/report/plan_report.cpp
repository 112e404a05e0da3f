#include "wayfield/report/plan_report.hpp"

namespace wayfield {

std::string plan_report_html(const PlanReport& /*report*/) { return {}; }
std::string plan_picture_png(const PlanReport& /*report*/) { return {}; }

}  // namespace wayfield
