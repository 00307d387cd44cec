package model

type Example struct {
	Statuses       []ExampleStatuses     `json:"statuses"`
	SearchMetadata ExampleSearchMetadata `json:"search_metadata"`
}

type ExampleSearchMetadata struct {
	MaxID       int64   `json:"max_id"`
	SinceID     int64   `json:"since_id"`
	RefreshURL  string  `json:"refresh_url"`
	NextResults string  `json:"next_results"`
	Count       int64   `json:"count"`
	CompletedIn float64 `json:"completed_in"`
	SinceIDStr  string  `json:"since_id_str"`
	Query       string  `json:"query"`
	MaxIDStr    string  `json:"max_id_str"`
}

type ExampleStatuses struct {
	Coordinates          any             `json:"coordinates"`
	Favorited            bool            `json:"favorited"`
	Truncated            bool            `json:"truncated"`
	CreatedAt            string          `json:"created_at"`
	IDStr                string          `json:"id_str"`
	Entities             ExampleEntities `json:"entities"`
	InReplyToUserIDStr   any             `json:"in_reply_to_user_id_str"`
	Contributors         any             `json:"contributors"`
	Text                 string          `json:"text"`
	Metadata             ExampleMetadata `json:"metadata"`
	RetweetCount         int64           `json:"retweet_count"`
	InReplyToStatusIDStr any             `json:"in_reply_to_status_id_str"`
	ID                   int64           `json:"id"`
	Geo                  any             `json:"geo"`
	Retweeted            bool            `json:"retweeted"`
	InReplyToUserID      any             `json:"in_reply_to_user_id"`
	Place                any             `json:"place"`
	User                 ExampleUser     `json:"user"`
	InReplyToScreenName  any             `json:"in_reply_to_screen_name"`
	Source               string          `json:"source"`
	InReplyToStatusID    any             `json:"in_reply_to_status_id"`
}

type ExampleUser struct {
	ProfileSidebarFillColor        string              `json:"profile_sidebar_fill_color"`
	ProfileSidebarBorderColor      string              `json:"profile_sidebar_border_color"`
	ProfileBackgroundTile          bool                `json:"profile_background_tile"`
	Name                           string              `json:"name"`
	ProfileImageURL                string              `json:"profile_image_url"`
	CreatedAt                      string              `json:"created_at"`
	Location                       string              `json:"location"`
	FollowRequestSent              any                 `json:"follow_request_sent"`
	ProfileLinkColor               string              `json:"profile_link_color"`
	IsTranslator                   bool                `json:"is_translator"`
	IDStr                          string              `json:"id_str"`
	Entities                       ExampleUserEntities `json:"entities"`
	DefaultProfile                 bool                `json:"default_profile"`
	ContributorsEnabled            bool                `json:"contributors_enabled"`
	FavouritesCount                int64               `json:"favourites_count"`
	URL                            *string             `json:"url"`
	ProfileImageURLHttps           string              `json:"profile_image_url_https"`
	UtcOffset                      int64               `json:"utc_offset"`
	ID                             int64               `json:"id"`
	ProfileUseBackgroundImage      bool                `json:"profile_use_background_image"`
	ListedCount                    int64               `json:"listed_count"`
	ProfileTextColor               string              `json:"profile_text_color"`
	Lang                           string              `json:"lang"`
	FollowersCount                 int64               `json:"followers_count"`
	Protected                      bool                `json:"protected"`
	Notifications                  any                 `json:"notifications"`
	ProfileBackgroundImageURLHttps string              `json:"profile_background_image_url_https"`
	ProfileBackgroundColor         string              `json:"profile_background_color"`
	Verified                       bool                `json:"verified"`
	GeoEnabled                     bool                `json:"geo_enabled"`
	TimeZone                       string              `json:"time_zone"`
	Description                    string              `json:"description"`
	DefaultProfileImage            bool                `json:"default_profile_image"`
	ProfileBackgroundImageURL      string              `json:"profile_background_image_url"`
	StatusesCount                  int64               `json:"statuses_count"`
	FriendsCount                   int64               `json:"friends_count"`
	Following                      any                 `json:"following"`
	ShowAllInlineMedia             bool                `json:"show_all_inline_media"`
	ScreenName                     string              `json:"screen_name"`
}

type ExampleUserEntities struct {
	URL         ExampleURL         `json:"url"`
	Description ExampleDescription `json:"description"`
}

type ExampleDescription struct {
	URLs []any `json:"urls"`
}

type ExampleURL struct {
	URLs []ExampleURLs `json:"urls"`
}

type ExampleURLs struct {
	ExpandedURL any     `json:"expanded_url"`
	URL         string  `json:"url"`
	Indices     []int64 `json:"indices"`
}

type ExampleMetadata struct {
	IsoLanguageCode string `json:"iso_language_code"`
	ResultType      string `json:"result_type"`
}

type ExampleEntities struct {
	URLs         []any             `json:"urls"`
	Hashtags     []ExampleHashtags `json:"hashtags"`
	UserMentions []any             `json:"user_mentions"`
}

type ExampleHashtags struct {
	Text    string  `json:"text"`
	Indices []int64 `json:"indices"`
}
