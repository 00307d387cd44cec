// Package model holds the Go types that the corpus documents decode into.
// Every struct has a name, because ffjson generates no decoder for one without.
package model

// Tiny is the smallest useful message: it measures the fixed cost of a call.
type Tiny struct {
	Foo int
	Bar string
	Baz float64
}

// Book is a small record with non-ASCII text, a slice and a nested struct.
type Book struct {
	Name   string `json:"Title"`
	Price  float64
	Tags   []string
	Press  string
	Author Author
}

type Author struct {
	Name    string
	Age     int
	School  string
	Company string
	Title   string
}

// TwitterPart keeps five fields of each tweet, so most of the document is skipped.
type TwitterPart struct {
	Statuses []TwitterPartStatus `json:"statuses"`
}

type TwitterPartStatus struct {
	User TwitterPartUser `json:"user"`
	Lang string          `json:"lang"`
	Text string          `json:"text"`
	ID   int64           `json:"id"`
}

type TwitterPartUser struct {
	Followers  int    `json:"followers_count"`
	ScreenName string `json:"screen_name"`
}

// Canada is GeoJSON: nearly all floats.
type Canada struct {
	Type     string          `json:"type"`
	Features []CanadaFeature `json:"features"`
}

type CanadaFeature struct {
	Type       string           `json:"type"`
	Properties CanadaProperties `json:"properties"`
	Geometry   CanadaGeometry   `json:"geometry"`
}

type CanadaProperties struct {
	Name string `json:"name"`
}

type CanadaGeometry struct {
	Type        string         `json:"type"`
	Coordinates [][][2]float64 `json:"coordinates"`
}

// Code is a recursive tree of small objects with no white space.
type Code struct {
	Tree     *CodeNode `json:"tree"`
	Username string    `json:"username"`
}

type CodeNode struct {
	Name     string      `json:"name"`
	Kids     []*CodeNode `json:"kids"`
	CLWeight float64     `json:"cl_weight"`
	Touches  int         `json:"touches"`
	MinT     int64       `json:"min_t"`
	MaxT     int64       `json:"max_t"`
	MeanT    int64       `json:"mean_t"`
}
