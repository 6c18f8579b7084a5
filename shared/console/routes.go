package console

import (
	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/job"
)

// route is a pattern of http.ServeMux, and the least role that may use it.
type route struct {
	pattern string
	role    access.Role
	serve   func(*visit) error
}

// Names go in the query, which every gateway passes on unchanged. A form is sent
// to its page's own address, so that the page can come back with the error in it.
func routes() []route {
	return append(signInRoutes(), []route{
		{"GET /static/{file}", access.Nobody, (*visit).sendStatic},
		{"GET /signed-out", access.Nobody, (*visit).showSignedOut},
		{"POST /sign-out", access.Viewer, (*visit).signOut},

		{"GET /{$}", access.Viewer, (*visit).showHome},
		{"POST /sample", access.Editor, (*visit).addSample},
		{"GET /overview", access.Viewer, (*visit).showOverview},

		{"GET /values", access.Viewer, (*visit).showValues},
		{"POST /values", access.Editor, (*visit).editValues},
		{"GET /leaders", access.Editor, (*visit).suggestLeaders},
		{"GET /value", access.Viewer, (*visit).showValue},
		{"POST /value", access.Editor, (*visit).editValue},
		{"GET /domain/history", access.Viewer, (*visit).showDomainHistory},
		{"GET /domain/new", access.Editor, (*visit).showNewDomain},
		{"POST /domain/new", access.Editor, (*visit).createDomain},
		{"GET /domain/settings", access.Viewer, (*visit).showDefinition},
		{"POST /domain/settings", access.Editor, (*visit).editDomain},
		{"GET /domain/download", access.Viewer, (*visit).showExport},
		{"POST /domain/download", access.Viewer, (*visit).startExport},

		{"GET /import", access.Editor, (*visit).showImport},
		{"POST /import", access.Editor, (*visit).startImport},
		{"POST /uploads", access.Editor, (*visit).beginUpload},
		{"PUT /uploads/{id}", access.Editor, (*visit).takeUpload},
		{"GET /rejects", access.Viewer, (*visit).showRejects},
		{"POST /rejects", access.Editor, (*visit).mendRejects},
		{"GET /rejects/file", access.Viewer, (*visit).sendRejects},

		{"GET /cleanse", access.Editor, uploadPage(job.Cleanse)},
		{"POST /cleanse", access.Editor, uploadForm(job.Cleanse)},
		{"GET /discover", access.Editor, uploadPage(job.Discover)},
		{"POST /discover", access.Editor, uploadForm(job.Discover)},
		{"GET /match", access.Editor, uploadPage(job.Match)},
		{"POST /match", access.Editor, uploadForm(job.Match)},
		{"GET /policy", access.Viewer, (*visit).showPolicy},
		{"POST /policy", access.Editor, (*visit).editPolicy},
		{"GET /proposals", access.Editor, (*visit).showProposals},
		{"POST /proposals", access.Editor, (*visit).acceptProposals},

		// Each job also asks for the role that could have started it.
		{"GET /job", access.Viewer, (*visit).showJob},
		{"POST /job", access.Editor, (*visit).continueJob},
		{"GET /job/file", access.Viewer, (*visit).sendJobFile},

		{"GET /review", access.Viewer, (*visit).showReview},
		{"POST /review", access.Publisher, (*visit).publish},
		{"GET /change", access.Viewer, (*visit).showChange},
		{"GET /discard", access.Publisher, (*visit).confirmDiscard},
		{"POST /discard", access.Publisher, (*visit).discard},
		{"GET /versions", access.Viewer, (*visit).showVersions},
		{"GET /compare", access.Viewer, (*visit).showComparison},
		{"GET /rollback", access.Publisher, (*visit).confirmRollback},
		{"POST /rollback", access.Publisher, (*visit).rollBack},
	}...)
}

// signInRoutes need the provider, and no store.
func signInRoutes() []route {
	return []route{
		{"GET " + signInPath, access.Nobody, (*visit).serveSignIn},
		{"GET " + access.CallbackPath, access.Nobody, (*visit).serveSignIn},
		{"/", access.Nobody, (*visit).showNoSuchPage},
	}
}
