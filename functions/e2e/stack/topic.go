package stack

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

// Topic is the SNS topic, with a queue that receives every message.
type Topic struct {
	stack *Stack
	arn   string
	queue *string
}

// Message is one that the state machine published.
type Message struct {
	Subject    string
	Text       string                                  `json:"Message"`
	Attributes map[string]struct{ Type, Value string } `json:"MessageAttributes"`
}

func (t *Topic) create(ctx context.Context, name string) error {
	topic, err := t.stack.sns.CreateTopic(ctx, &sns.CreateTopicInput{Name: &name})
	if err != nil {
		return err
	}
	queue, err := t.stack.sqs.CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: &name})
	if err != nil {
		return err
	}
	t.arn, t.queue = aws.ToString(topic.TopicArn), queue.QueueUrl
	_, err = t.stack.sns.Subscribe(ctx, &sns.SubscribeInput{
		TopicArn: &t.arn, Protocol: new("sqs"),
		Endpoint: new(fmt.Sprintf("arn:aws:sqs:%s:%s:%s", region, account, name)),
	})
	return err
}

// Delete removes the topic, so that publishing to it fails.
func (t *Topic) Delete(ctx context.Context) error {
	_, err := t.stack.sns.DeleteTopic(ctx, &sns.DeleteTopicInput{TopicArn: &t.arn})
	return err
}

// Receive returns the messages that have come since it was last called.
func (t *Topic) Receive(ctx context.Context) (messages []Message, err error) {
	const batch, longestHiding = 10, 12 * 60 * 60
	for {
		received, err := t.stack.sqs.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
			QueueUrl: t.queue, MaxNumberOfMessages: batch, VisibilityTimeout: longestHiding,
		})
		if err != nil {
			return nil, err
		}
		for _, envelope := range received.Messages {
			var message Message
			if err := json.Unmarshal([]byte(aws.ToString(envelope.Body)), &message); err != nil {
				return nil, err
			}
			messages = append(messages, message)
		}
		if len(received.Messages) < batch {
			return messages, nil
		}
	}
}
