// Writes the result of an audit as one JSON document.
#pragma once

#include "audit/audit_result.hpp"

namespace grader::audit {

std::string audit_json(const AuditResult& result);

}  // namespace grader::audit
