// The result of an audit, for a person and as JSON.
#pragma once

#include "model/audit_result.hpp"
#include "report/style.hpp"

namespace grader {

std::string audit_text(const AuditResult& result, const Style& style);
std::string audit_json(const AuditResult& result);

}  // namespace grader
