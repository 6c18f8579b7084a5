package console

import (
	"cmp"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"dqs/shared/console/internal/serving"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/table"
	"dqs/shared/kb"
)

var errUploadTooLarge = refusal{http.StatusRequestEntityTooLarge, "A file may have 2 GiB at most: split it."}

// allowUploads lets the page's script send a file to where the links lead.
func (v *visit) allowUploads() error {
	if v.links == nil {
		return nil
	}
	origin, err := v.links.Origin(v.ctx)
	serving.AllowUploadsTo(v.w.Header(), origin)
	return err
}

// beginUpload tells the page's script where to send a file of that size.
func (v *visit) beginUpload() error {
	bytes, err := strconv.ParseInt(v.field("bytes"), 10, 64)
	switch {
	case err != nil || bytes <= 0:
		return problem.New(kb.BadFile, problem.EmptyFile, "the file is empty")
	case bytes > table.MaxBytes:
		return errUploadTooLarge
	}
	upload := struct {
		ID  string `json:"id"`
		URL string `json:"url"`
	}{ID: job.NewID()}
	upload.URL = "/uploads/" + upload.ID
	if v.links != nil {
		if upload.URL, err = v.links.Upload(v.ctx, job.UploadKey(upload.ID), bytes); err != nil {
			return err
		}
	}
	return sendJSON(v, upload)
}

func (v *visit) takeUpload() error {
	id := v.r.PathValue("id")
	switch {
	case v.links != nil || !job.IsID(id):
		return errNoSuchPage
	case v.r.ContentLength > table.MaxBytes:
		return errUploadTooLarge
	}
	// What was previewed must be what is imported.
	if isThere, err := v.jobs.Has(v.ctx, job.UploadKey(id)); isThere || err != nil {
		return cmp.Or(err, problem.New(kb.Conflict, problem.IDReused, "this file is already uploaded"))
	}
	err := v.jobs.Put(v.r.Context(), job.UploadKey(id), func(w io.Writer) error {
		_, err := io.Copy(w, flowing{v.w, http.MaxBytesReader(v.w, v.r.Body, table.MaxBytes)})
		return err
	})
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errUploadTooLarge
	}
	return err
}

// flowing is a body that may take long, so long as it keeps coming.
type flowing struct {
	answer http.ResponseWriter
	body   io.Reader
}

func (f flowing) Read(p []byte) (int, error) {
	serving.ExpectBody(f.answer)
	return f.body.Read(p)
}

// uploadField is a form's field for a file.
type uploadField struct {
	form
	Key, Label string
	Earlier    job.File // that has arrived, though the form was not taken
}

// Parts returns the hidden fields by which the Earlier file is sent again.
func (u uploadField) Parts() (parts []choice) {
	for _, part := range []string{".id", ".name", ".bytes"} {
		parts = append(parts, choice{Value: u.v.field(u.Key + part), Label: u.Key + part})
	}
	return parts
}

// Upload returns the field whose parts have names that start with key.
func (f form) Upload(key, label string) uploadField {
	field := uploadField{form: f, Key: key, Label: label}
	if f.IsSent() {
		field.Earlier, _ = f.v.uploaded(key) // none, if there is an error
	}
	return field
}

// uploaded returns the file that the page's script has sent for a field.
func (v *visit) uploaded(field string) (job.File, error) {
	const mostNameBytes = 1000
	id, name := v.field(field+".id"), v.field(field+".name")
	if !job.IsID(id) || name == "" || len(name) > mostNameBytes {
		return job.File{}, badField(field, "choose a file")
	}
	bytes, _ := strconv.ParseInt(v.field(field+".bytes"), 10, 64) // only for the progress bar
	return job.File{Key: job.UploadKey(id), Name: strings.ToValidUTF8(name, "_"), Bytes: bytes}, nil
}

// send answers with a file, which no browser will show as a page.
func (v *visit) send(file job.File) error {
	content, err := v.jobs.Open(v.r.Context(), file.Key)
	if kb.AsProblem(err) != nil {
		return problem.New(kb.NotFound, problem.Expired, "the file is no longer kept")
	} else if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read from
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": file.Name})
	if v.links != nil {
		link, err := v.links.Download(v.ctx, file.Key, disposition)
		if err != nil {
			return err
		}
		return v.goTo(link)
	}
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", disposition)
	if _, err := io.Copy(v.w, content); err != nil {
		panic(http.ErrAbortHandler) // or the browser would keep a part for the whole
	}
	return nil
}
