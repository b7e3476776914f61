#pragma once

#include "tests/support/fixture.h"

namespace headroom::test {

/// While it lives, this process and those that it starts find a stand-in as `az`. That has no token until `az login`,
/// which gives it "secret-token". It hands a token out once, and "next-token" from then on.
class MockAzureCli {
public:
    MockAzureCli();
    ~MockAzureCli();
    MockAzureCli(const MockAzureCli&) = delete;
    MockAzureCli& operator=(const MockAzureCli&) = delete;

    void signIn(const QByteArray& token) const { files_.write("token", token); }
    /// From now on it gives a token only when it is asked for this tenant.
    void knowOnlyTenant(const QByteArray& tenant) const { files_.write("tenant", tenant); }
    /// A line for each time that it was run.
    QString log() const { return contentsOf(files_.path("log")); }

private:
    Scratch files_;
    QByteArray usualPath_ = qgetenv("PATH");
};

} // namespace headroom::test
