// Writes the result of an audit as text for a person.
#pragma once

#include "audit/audit_result.hpp"
#include "base/style.hpp"

namespace grader::audit {

std::string audit_text(const AuditResult& result, const Style& style);

}  // namespace grader::audit
