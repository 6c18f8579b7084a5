package fold

import "testing"

func TestTitleCase(t *testing.T) {
	for written, want := range map[string]string{
		"O'SULLIVAN'S BAKERY": "O'Sullivan's Bakery", "d'angelo": "D'Angelo", "o’neill": "O’Neill",
		"WOMEN'S CLINIC": "Women's Clinic", "I'LL BE THERE": "I'll Be There", "MARY-ANNE SMITH-JONES": "Mary-Anne Smith-Jones",
		"MCALLISTER": "McAllister", "McAllister": "McAllister", "DeShawn MacLeod": "DeShawn MacLeod",
		"machine shop": "Machine Shop", "21ST AVENUE": "21st Avenue", "FLAT 4B": "Flat 4B", "500mg dose": "500mg Dose",
		"U.S. FOODS": "U.S. Foods", "example.com": "Example.com", "HENRY FORD III": "Henry Ford III", "XI LI": "Xi Li",
		"İZMİR": "İzmir", "ΟΔΟΣ": "Οδος", "": "",
	} {
		if got := NewTitler().Title(written); got != want || NewTitler().Title(got) != got {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}
