package database

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
)

// Precedence chooses between one of the stack's parameters and the secret's own field.
// A secret that RDS manages has only the user name and the password.
type Precedence func(parameter, field string) string

// stackFirst is for the store, which the parameters describe.
func stackFirst(parameter, field string) string { return cmp.Or(parameter, field) }

// SecretFirst is for the users' data, which may be on another server.
func SecretFirst(parameter, field string) string { return cmp.Or(field, parameter) }

// FromSecret returns a function that reads the secret again on each call, and returns the database's URL.
func FromSecret(settings aws.Config, arn string, choose Precedence) func(context.Context) (string, error) {
	client := secretsmanager.NewFromConfig(settings)
	return func(ctx context.Context) (string, error) {
		secret, err := client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &arn})
		if err != nil {
			return "", fmt.Errorf("reading the database's secret: %w", err)
		}
		return urlFromSecret(aws.ToString(secret.SecretString), choose)
	}
}

func urlFromSecret(content string, choose Precedence) (string, error) {
	var secret struct {
		Host, Username, Password, DBName string
		Port                             any // a string or a number
	}
	// The parser's own error could quote the password.
	if json.Unmarshal([]byte(content), &secret) != nil || secret.Username == "" || secret.Password == "" {
		return "", errors.New(`the database's secret must be JSON with "username" and "password"`)
	}
	host, name := choose(os.Getenv("DQS_DB_HOST"), secret.Host), choose(os.Getenv("DQS_DB_NAME"), secret.DBName)
	if host == "" || name == "" {
		return "", errors.New(`set the stack's DatabaseHost and DatabaseName, or "host" and "dbname" in the secret`)
	}
	port := cmp.Or(choose(os.Getenv("DQS_DB_PORT"), fmt.Sprint(cmp.Or(secret.Port, any("")))), "1433")
	options := url.Values{"database": {name}}
	if file := os.Getenv("DQS_CA_FILE"); file != "" {
		options.Set("certificate", file)
	}
	location := url.URL{
		Scheme: "sqlserver", User: url.UserPassword(secret.Username, secret.Password),
		Host: net.JoinHostPort(host, port), RawQuery: options.Encode(),
	}
	return location.String(), nil
}
