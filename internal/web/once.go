package web

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"html/template"
	"maps"
	"net/http"
	"sync"
)

// onceField names the token that each form carries, so that it acts once however often it arrives.
const onceField = "once"

// formsRemembered is far more than the GMs send while a repeat can still be on its way.
const formsRemembered = 1000

func onceInput() template.HTML {
	return template.HTML(`<input type="hidden" name="` + onceField + `" value="` + rand.Text() + `">`)
}

// sentForms remembers the latest forms that were sent.
type sentForms struct {
	mu     sync.Mutex
	byKey  map[formKey]*sentForm
	oldest []formKey
}

type formKey [sha256.Size]byte

// sentForm is locked while the form is being applied, so that a repeat waits for the outcome.
type sentForm struct {
	sync.Mutex
	// answer holds the headers of the redirect that followed, once the form has gone through.
	answer http.Header
}

func (s *sentForms) find(key formKey) *sentForm {
	s.mu.Lock()
	defer s.mu.Unlock()
	if form := s.byKey[key]; form != nil {
		return form
	}
	if s.byKey == nil {
		s.byKey = map[formKey]*sentForm{}
	}
	if len(s.oldest) == formsRemembered {
		delete(s.byKey, s.oldest[0])
		s.oldest = s.oldest[1:]
	}
	s.byKey[key], s.oldest = &sentForm{}, append(s.oldest, key)
	return s.byKey[key]
}

// once answers a repeat of a form that has gone through as it answered the first.
// A refused form may be sent again, and so may one with other words in it.
func (s *sentForms) once(h handler) handler {
	return func(v *visit) error {
		if v.r.PostForm.Get(onceField) == "" {
			return h(v)
		}
		form := s.find(keyOf(v))
		form.Lock()
		defer form.Unlock()
		if form.answer != nil {
			maps.Copy(v.w.Header(), form.answer.Clone())
			v.w.WriteHeader(http.StatusSeeOther)
			return nil
		}
		// On a second tap the browser drops the first request, which must be carried through all the same.
		v.ctx = context.WithoutCancel(v.ctx)
		err := h(v)
		if err == nil && v.w.Header().Get("Location") != "" {
			form.answer = v.w.Header().Clone()
		}
		return err
	}
}

// keyOf leaves out the draft's version, which the script moves on between two taps.
func keyOf(v *visit) formKey {
	fields := maps.Clone(v.r.PostForm)
	fields.Del("version")
	fields.Del(readField)
	if v.r.MultipartForm != nil {
		for name, files := range v.r.MultipartForm.File {
			for _, file := range files {
				fields.Add(name, file.Filename)
			}
		}
	}
	return sha256.Sum256([]byte(v.gm.Name + "\n" + v.r.URL.RequestURI() + "\n" + fields.Encode()))
}
