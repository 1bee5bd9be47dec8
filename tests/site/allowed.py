"""Who may use each URL, by its name. A new URL fails the walk until it is listed here."""

ALLOWED = {
    "administrator": """
        accounts api-account-access api-accounts api-reset-link
    """,
    "annotator": """
        annotate api-fill api-fills api-kit-document api-kit-finish api-kit-heartbeat api-kit-help
        api-kit-pause api-kit-search api-kit-searches api-kit-start api-kit-summary api-kits
        api-links api-mention api-mentions api-no-answer api-sheet fill-desk link-desk
    """,
    "annotator assessor coordinator": """
        api-guideline api-slots campaign
    """,
    "anyone": """
        api-join api-schema health join password_reset password_reset_confirm sign-in sign-out
        single-sign-on single-sign-on-done
    """,
    "assessor": """
        api-assess-document api-assess-search api-class-matches api-hand-in api-judgment
        api-judgments api-queue api-skips api-test assess my-judgments test
    """,
    "assessor coordinator": """
        api-board api-class-labels api-class-moves api-classes board classes
    """,
    "coordinator": """
        agreement agreement-annotators agreement-differences agreement-disagreements
        agreement-overlap api-annotators api-annotators-csv api-assessors api-assessors-csv
        api-assign-practice api-assignment api-assignments api-breakdown api-breakdown-csv
        api-budget api-campaign api-choosing-document api-choosing-search api-chosen
        api-class-confirmations api-combined-run-file api-combined-runs api-corpus api-curve
        api-curve-csv api-cut-off api-differences api-differences-csv api-disagreements
        api-disagreements-csv api-errors api-errors-csv api-estimates api-events api-events-csv
        api-example-slots api-extend api-fixed-model api-gold api-invitation api-invitation-table
        api-invitations api-job api-jobs api-kb api-kb-mapping api-kb-search api-key
        api-known-fact api-known-facts api-link-agreement api-link-cases api-link-gold
        api-link-run api-link-runs api-link-scores api-link-scores-csv api-misses api-misses-csv
        api-name-rejection api-name-sample api-names api-order api-order-curves api-outdated
        api-overlap api-overview api-people api-pick api-pooling-bias api-qualification
        api-queries api-queries-file api-reassign api-release api-release-archive
        api-release-changes api-release-check api-release-comparison api-release-file
        api-release-gaps api-releases api-reopen api-report-errors api-report-errors-csv
        api-report-genres api-report-genres-csv api-report-slots api-report-slots-csv
        api-responses api-retries api-review api-review-case api-review-csv api-review-sample
        api-review-samples api-review-tag api-review-tags api-run api-runs api-scores
        api-scores-csv api-selection api-slot api-spread api-subset api-subsets api-tests
        api-tests-csv api-waivers assignment assignments choose-from-document choose-name
        choose-queries chosen combined-runs corpus estimates events gold guideline kb-mapping
        knowledge-base known-facts link-agreement link-cases link-runs link-scores new-slot order
        order-curves outdated overview people pooling-bias qualification queries query-facts
        release release-comparison release-gaps release-report releases report-errors
        report-genres reports responses review review-case review-samples run-curve run-errors
        run-misses run-scores runs runs-key score-subsets score-tests scores settings slots
    """,
    "signed-in": """
        account api-account api-campaigns api-password api-token api-tokens campaigns
    """,
}
